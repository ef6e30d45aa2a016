import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installFeatures } from "@/lib/features/installed";
import { temporaryFolder } from "@/lib/testing/folders";
import { loadConfig } from "./load";
import { settingsReference } from "./read/reference";

await installFeatures();

function load({ env = {}, dotenv = "", yaml = "" }) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, ".env"), dotenv);
  writeFileSync(join(folder, "holdfast.yaml"), yaml);
  return loadConfig({ ...env }, folder);
}

const LOCAL = "providers:\n  - id: local\n    api: chat\n    baseUrl: http://127.0.0.1:1/v1\n";
const fromWindows = (text) => `\uFEFF${text.replaceAll("\n", "  \r\n")}`;

test("with nothing set, the app stays on loopback and has no provider", () => {
  expect(load({})).toMatchObject({ settings: { HOST: "127.0.0.1", PORT: 3000 }, providers: [], mcpServers: [] });
});

test("a fallback that no provider offers, and a prefill in another dialect, are refused by name", () => {
  const withFallback = (id) => `${LOCAL}    models: [big, small]\nmodels:\n  - {model: local/big, fallback: [${id}]}`;
  expect(load({ yaml: withFallback("local/small") }).models).toEqual([
    { model: "local/big", fallback: ["local/small"] },
  ]);
  for (const id of ["local/smal", "azure/small"]) {
    expect(() => load({ yaml: withFallback(id) })).toThrow(`names ${id}, which no provider offers`);
  }
  expect(() => load({ yaml: `${LOCAL.replace("chat", "anthropic")}    prefill: true` })).toThrow("needs api: chat");
});

test.each(["local/*", "elsewhere/big"])("%s cannot be the default", (id) => {
  expect(() => load({ yaml: `${LOCAL}models:\n  - {model: ${id}, default: true}` })).toThrow(`names ${id}`);
});

test("a key with no value is refused by its place, and never becomes a word", () => {
  const yaml = "mcpServers:\n  - id: a\n    command: node\n    env:\n      ZONE:\n";
  expect(() => load({ yaml })).toThrow("holdfast.yaml:5: mcpServers[0].env.ZONE");
  expect(() => load({ yaml: `${LOCAL}    headers:\n      x-team:\n` })).toThrow("x-team");
});

test("OPENAI_* make the provider openai, in the dialect that its address suggests", () => {
  expect(load({ env: { OPENAI_API_KEY: "k" } }).providers).toMatchObject([
    { id: "openai", api: "responses", baseUrl: "https://api.openai.com/v1", apiKey: "k" },
  ]);
  const elsewhere = { OPENAI_BASE_URL: "http://127.0.0.1:1/v1" };
  expect(load({ env: elsewhere }).providers).toMatchObject([{ api: "chat", apiKey: undefined }]);
  expect(load({ env: { ...elsewhere, OPENAI_API: "responses" } }).providers).toMatchObject([{ api: "responses" }]);
});

test("the file's own openai provider replaces the one from the environment", () => {
  const yaml = `${LOCAL.replace("local", "openai")}    apiKeyEnv: OPENAI_API_KEY`;
  expect(load({ env: { OPENAI_API_KEY: "k" }, yaml }).providers).toMatchObject([{ api: "chat", apiKey: "k" }]);
});

test("the environment wins over .env, and an empty value is unset", () => {
  const { settings } = load({ env: { PORT: "1", HOST: "" }, dotenv: "PORT=2\nHOST=::1\nDATABASE_URL=\n" });
  expect(settings).toMatchObject({ PORT: 1, HOST: "::1", DATABASE_URL: undefined });
});

test("files as people type them give the same as clean ones", () => {
  const clean = load({
    dotenv: "PORT=4000\nLOCAL_KEY='a#b'\n",
    yaml: `${LOCAL}    apiKeyEnv: LOCAL_KEY\n    models: ["1.10"]\n    idleTimeoutSeconds: 9\ntools: {examples: true}`,
  });
  const typed = load({
    dotenv: fromWindows('export PORT = "4000" # web\n\nLOCAL_KEY="a#b "\n'),
    yaml: fromWindows(
      `${LOCAL}    apiKeyEnv: "LOCAL_KEY "\n    models: 1.10\n    idleTimeoutSeconds: "9"\n    maxOutputTokens:\n` +
        "mcpServers:\n#  - id: old\ntools:\n  examples: Yes\n",
    ),
  });
  expect(typed).toEqual(clean);
  expect(typed.providers[0].apiKey).toBe("a#b");
});

test.each([
  [{ env: { PORT: "80a" } }, "PORT must be a whole number from 0 to 65535."],
  [{ dotenv: "\nAPP_URL=chat.example.com" }, ".env:2: APP_URL must be an address"],
  [{ dotenv: "# a\nHOLDFAST_DRIAN_SECONDS=1" }, /\.env:2: .* Did you mean HOLDFAST_DRAIN_SECONDS\?/],
  [{ dotenv: "OPENAI_APIKEY=k" }, /\.env:1: .* Did you mean OPENAI_API_KEY\?/],
  [{ dotenv: "HOLDFAST_COLOUR=red" }, ".env:1: HOLDFAST_COLOUR is not a setting"],
  [{ env: { HOLDFAST_SECERT: "x" } }, "Did you mean HOLDFAST_SECRET?"],
  [{ dotenv: "OPENAI_API_KEY=a#b" }, ".env:1: OPENAI_API_KEY has a # in its value"],
  [{ dotenv: 'OPENAI_API_KEY="ab' }, "never closed"],
  [{ env: { OPENAI_BASE_URL: "http://me:pw@127.0.0.1/v1" } }, "OPENAI_BASE_URL must hold no password"],
  [{ dotenv: "PORT 4000" }, "must be written PORT=value"],
  [{ dotenv: Buffer.from("\uFEFFPORT=1", "utf16le") }, "Save it as UTF-8"],
  [{ env: { HOLDFAST_ADMIN_EMAIL: "a@example.com" } }, "needs HOLDFAST_ADMIN_PASSWORD"],
  [{ env: { HOLDFAST_CONFIG: "other.yaml" } }, "other.yaml, which does not exist"],
  [{ yaml: LOCAL.replace("baseUrl", "base_url") }, /yaml:4: providers\[0\]\.base_url .* Did you mean baseUrl\?/],
  [{ yaml: LOCAL.replace("providers", "provider") }, /yaml:1: .* Did you mean providers\?/],
  [{ yaml: LOCAL.replace("chat", "chats") }, "holdfast.yaml:3: providers[0].api must be one of"],
  [{ yaml: LOCAL.replace("- id: local\n   ", "-") }, "holdfast.yaml:2: providers[0].id is missing"],
  [{ yaml: `${LOCAL}    apiKeyEnv: MY_KEY` }, "holdfast.yaml:5: providers[0].apiKeyEnv names MY_KEY, which is not set"],
  [{ yaml: LOCAL + LOCAL.replace("providers:\n", "") }, 'holdfast.yaml:5: providers[1].id repeats "local"'],
  [{ yaml: `${LOCAL}    caFile: ca.pem` }, "holdfast.yaml:5: providers[0].caFile must name a PEM certificate"],
  [{ yaml: "# old Mac\rtool: {}\r" }, "holdfast.yaml:2: tool is not a known key"],
  [{ yaml: "mcpServers:\n- {id: a, command: b, passEnv: [TOKEN]}" }, "yaml:2: mcpServers[0].passEnv[0] names TOKEN"],
  [{ yaml: "tools:\n\tmaxRounds: 1" }, "holdfast.yaml:2: this is not valid YAML"],
])("a mistake is named with its place: %j", (input, message) => {
  expect(() => load(input)).toThrow(message);
});

test("a key typed into the file is refused without being printed", () => {
  for (const name of ["apiKey", "apiKeyEnv"]) {
    expect(() => load({ yaml: `${LOCAL}    ${name}: sk-secret1` })).toThrow(/^holdfast\.yaml:5: (?!.*secret1)/s);
  }
});

test("variables of Kubernetes, and those that the file names, are not taken for misspellings", () => {
  const env = { HOLDFAST_SERVICE_HOST: "10.0.0.1", HOLDFAST_PORT: "tcp://10.0.0.1:80" };
  const { providers } = load({ env, dotenv: "OPENAI_API_KEY2=k", yaml: `${LOCAL}    apiKeyEnv: OPENAI_API_KEY2` });
  expect(providers).toMatchObject([{ id: "local", apiKey: "k" }]);
});

test("the example file is valid", () => {
  const { providers } = load({ env: { ANTHROPIC_API_KEY: "k" }, yaml: readFileSync("docs/holdfast.example.yaml") });
  expect(providers.map(({ id }) => id)).toEqual(["local", "anthropic"]);
});

test("docs/settings.md says what the schemas say", () => {
  expect(readFileSync("docs/settings.md", "utf8"), "Run `npm run docs:settings`").toBe(settingsReference());
});
