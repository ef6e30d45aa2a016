# Copy this to holdfast.yaml in the folder where Holdfast starts, and delete what you do not need.
# Every key is described in settings.md.

providers:
  # A server on this machine. Its models appear as "local/<name>".
  - id: local
    api: chat # responses, chat or anthropic
    baseUrl: http://127.0.0.1:11434/v1
    models: [llama3.3] # leave out to ask the server
    idleTimeoutSeconds: 120

  - id: anthropic
    api: anthropic
    baseUrl: https://api.anthropic.com/v1
    apiKeyEnv: ANTHROPIC_API_KEY # the variable that holds the key: set it in .env
    maxOutputTokens: 8192

models:
  - model: local/llama3.3 # or local/* for all of that provider's models
    label: Llama 3.3 # its name in the model picker
    description: Runs on our own hardware.
    contextWindow: 32768 # in tokens

mcpServers:
  # A program that Holdfast starts.
  - id: billing
    command: node
    args: [billing-server.js]
    approval: writes # which calls wait for the person: writes, always or never

  # A server that is already running.
  - id: wiki
    url: http://127.0.0.1:8808/mcp

tools:
  maxRounds: 12 # provider requests in one attempt
