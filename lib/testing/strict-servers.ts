// What hosted servers refuse, by their documentation and their users' reports. Each rule gives the words of its refusal.
import { hash } from "node:crypto";
import { frame } from "@/lib/wire/frame";
import type { Exchange } from "./provider";

type Body = Exchange["body"];
type Rule = (body: Body) => string | false | undefined;

export type StrictServer = {
  /** Its entry in holdfast.yaml, as the manual gives it. */
  provider: { id: string; api: string; baseUrl: string };
  /** The model, as the server lists it. */
  listed: { id: string };
  rules: Rule[];
  /** Begins an answer that calls a tool, with whatever must come back beside the call. */
  think?: (exchange: Exchange) => void;
};

const only =
  (...fields: string[]): Rule =>
  (body) => {
    const unknown = Object.keys(body).find((field) => !["model", "stream", "tools", ...fields].includes(field));
    return unknown && `Unknown parameter: '${unknown}'.`;
  };
const never =
  (field: string, words: string): Rule =>
  (body) =>
    field.split(".").reduce((value, key) => value?.[key], body) !== undefined && words;

const within = (value: Body): Body[] =>
  value && typeof value === "object" ? [value, ...Object.values(value).flatMap(within)] : [];
const toolsOf = (body: Body): Body[] => (body.tools ?? []).map((tool) => tool.function ?? tool);

const toolNames: Rule = (body) => {
  const names = toolsOf(body).map(({ name }) => name);
  if (body.tools?.length === 0) return "Invalid 'tools': empty array.";
  if (new Set(names).size < names.length) return "Tool names must be unique.";
  return names.some((name) => !/^[\w-]{1,64}$/.test(name)) && "Invalid tool name.";
};
const objectAtTop: Rule = (body) =>
  toolsOf(body)
    .map((tool) => tool.parameters ?? tool.input_schema)
    .some((schema) => schema.type !== "object" || schema.oneOf || schema.anyOf || schema.allOf) &&
  "A tool's schema must be an object, with no oneOf, allOf or anyOf at the top level.";
const wholeSchemas: Rule = (body) => {
  const parts = within(body.tools);
  if (body.tools?.length > 128) return "Invalid 'tools': array too long. Expected at most 128.";
  if (parts.some((part) => part.type === "object" && !part.properties)) return "Object schema missing properties.";
  return parts.some((part) => part.type === "array" && !part.items) && "Array schema missing items.";
};
const closedIfEnforced: Rule = (body) => {
  const format = body.output_config?.format ?? body.text?.format ?? body.response_format?.json_schema;
  const isOpen = (part) => part.type === "object" && part.additionalProperties !== false;
  return (
    format && format.strict !== false && within(format.schema).some(isOpen) && "additionalProperties must be false."
  );
};
const callsAnswered: Rule = (body) => {
  const parts = within(body.input ?? body.messages);
  const asked = parts.filter(({ type }) => /^(function|function_call|tool_use)$/.test(type));
  const answered = parts.map((part) => part.tool_call_id ?? part.tool_use_id ?? ("output" in part && part.call_id));
  return asked.some((call) => !answered.includes(call.call_id ?? call.id)) && "A tool call has no result.";
};
const noEmptyMessage: Rule = (body) =>
  (body.input ?? body.messages).some(({ role, content, tool_calls }) => role && !content?.length && !tool_calls) &&
  "A message has no content.";
const endsWithUser: Rule = ({ messages }) =>
  messages.at(-1).role === "assistant" && "The conversation must end with a user message.";

const common = [toolNames, objectAtTop, closedIfEnforced, callsAnswered, noEmptyMessage];
const chatFields = ["messages", "stream_options", "temperature", "response_format", "reasoning_effort"];
const responses = [
  ...common,
  wholeSchemas,
  only("input", "instructions", "store", "max_output_tokens", "text", "reasoning", "temperature"),
];
const noTemperature = never("temperature", "Unsupported parameter: 'temperature' is not supported with this model.");

/** Anthropic signs a thinking block together with all that came before it. */
const signatureOf = ({ system, tools }: Body, messages: Body[]): string =>
  hash("sha1", JSON.stringify([system, tools, messages]));
const anthropic = (longest: number): Rule[] => [
  ...common,
  endsWithUser,
  only("messages", "system", "max_tokens", "cache_control", "output_config", "thinking", "temperature"),
  ({ max_tokens }) => !(max_tokens <= longest) && `max_tokens: ${max_tokens} > ${longest}`,
  ({ messages }) =>
    messages.some(({ role }, at) => role !== (at % 2 ? "assistant" : "user")) && "Roles must alternate.",
  (body) =>
    body.messages.some(({ content }, at) =>
      content.some(({ signature }) => signature && signature !== signatureOf(body, body.messages.slice(0, at))),
    ) && "The thinking block is bound to a different conversation.",
];
const claude = (id: string, max_tokens: number, supported: boolean) => ({
  id,
  max_tokens,
  max_input_tokens: 1_000_000,
  capabilities: { effort: { supported }, thinking: { types: { adaptive: { supported } } } },
});

const openai = { id: "openai", api: "responses", baseUrl: "https://api.openai.com/v1" };
const atAnthropic = { id: "anthropic", api: "anthropic", baseUrl: "https://api.anthropic.com/v1" };
const chatAt = (id: string, baseUrl: string) => ({ id, api: "chat", baseUrl });
const gemini = chatAt("gemini", "https://generativelanguage.googleapis.com/v1beta/openai");
const geminiRules = [...common, wholeSchemas, only(...chatFields, "max_tokens")];

export const strictServers: Record<string, StrictServer> = {
  "OpenAI, reasoning": { provider: openai, listed: { id: "gpt-5.6-sol" }, rules: [...responses, noTemperature] },
  "OpenAI, not reasoning": {
    provider: openai,
    listed: { id: "gpt-4.1" },
    rules: [
      ...responses,
      never("reasoning", "Unsupported parameter: 'reasoning.effort' is not supported with this model."),
    ],
  },
  "OpenAI, for an unverified organisation": {
    provider: openai,
    listed: { id: "o3" },
    rules: [
      ...responses,
      noTemperature,
      never("reasoning.summary", "Your organization must be verified to generate reasoning summaries."),
    ],
  },
  "OpenAI, over Chat Completions": {
    provider: { ...openai, api: "chat" },
    listed: { id: "gpt-5" },
    rules: [...common, wholeSchemas, noTemperature, only(...chatFields, "store", "max_completion_tokens")],
  },
  Azure: {
    provider: { id: "azure", api: "responses", baseUrl: "https://harbour.openai.azure.com/openai/v1" },
    listed: { id: "gpt-5.6-terra" },
    rules: [...responses, noTemperature],
  },
  "Anthropic, thinking": {
    provider: atAnthropic,
    listed: claude("claude-opus-5-6", 128_000, true),
    rules: [...anthropic(128_000), never("temperature", "`temperature` is deprecated for this model.")],
    think(exchange) {
      const { body } = exchange;
      const block = { type: "thinking", thinking: "", signature: "" };
      const delta = { type: "signature_delta", signature: signatureOf(body, body.messages) };
      exchange
        .start()
        .raw(
          frame({ type: "content_block_start", index: 99, content_block: block }),
          frame({ type: "content_block_delta", index: 99, delta }),
          frame({ type: "content_block_stop", index: 99 }),
        );
    },
  },
  "Anthropic, not thinking": {
    provider: atAnthropic,
    listed: claude("claude-haiku-4-5", 64_000, false),
    rules: [
      ...anthropic(64_000),
      never("output_config.effort", "This model does not support the effort parameter."),
      never("thinking", "adaptive thinking is not supported on this model"),
    ],
  },
  Gemini: { provider: gemini, listed: { id: "models/gemini-3.5-flash" }, rules: geminiRules },
  "Gemma on Gemini": {
    provider: gemini,
    listed: { id: "models/gemma-3-27b-it" },
    rules: [
      ...geminiRules,
      ({ messages }) => messages[0].role === "system" && "Developer instruction is not enabled for this model",
      never("reasoning_effort", "Request contains an invalid argument."),
    ],
  },
  DeepSeek: {
    provider: chatAt("deepseek", "https://api.deepseek.com/v1"),
    listed: { id: "deepseek-reasoner" },
    rules: [
      ...common,
      endsWithUser,
      ({ messages, tools }) =>
        tools &&
        messages.some((message) => message.role === "assistant" && !("reasoning_content" in message)) &&
        "The `reasoning_content` in the thinking mode must be passed back to the API.",
    ],
    think: (exchange) => exchange.reasoning("A tool will tell."),
  },
  Groq: {
    provider: chatAt("groq", "https://api.groq.com/openai/v1"),
    listed: { id: "llama-3.3-70b-versatile" },
    rules: [
      ...common,
      never("reasoning_effort", "`reasoning_effort` is not supported with this model"),
      ({ messages }) => messages.some((sent) => "reasoning_content" in sent) && "'reasoning_content' is unsupported",
    ],
  },
  Mistral: {
    provider: chatAt("mistral", "https://api.mistral.ai/v1"),
    listed: { id: "mistral-large-latest" },
    rules: [
      ...common,
      endsWithUser,
      only(...chatFields, "max_tokens"),
      ({ messages }) =>
        messages.some(({ role }, at) => role === "user" && messages[at - 1]?.role === "tool") &&
        "Unexpected role 'user' after role 'tool'",
    ],
  },
  xAI: {
    provider: chatAt("xai", "https://api.x.ai/v1"),
    listed: { id: "grok-4-0709" },
    rules: [...common, never("reasoning_effort", "Model grok-4-0709 does not support parameter reasoningEffort.")],
  },
};
