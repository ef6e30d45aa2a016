import { dirname, resolve } from "node:path";
import { type ProviderConfig, providerOf, providerSchema } from "./providers";
import { type Env, loadDotenv, readSettings, refuseMisspelt } from "./read/environment";
import { refuse } from "./read/problems";
import { readTextFile } from "./read/text-file";
import { type Complain, parseYaml } from "./read/yaml-file";
import { type Sections, sectionsSchema } from "./sections";
import type { Settings } from "./settings";
import { SetupError } from "./setup-error";

export type Config = Omit<Sections, "providers"> & { settings: Settings; providers: ProviderConfig[] };

const OPENAI_URL = "https://api.openai.com/v1";

function providerFromSettings(settings: Settings): ProviderConfig[] {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL, OPENAI_MODEL, OPENAI_API } = settings;
  if (!apiKey && !OPENAI_BASE_URL) return [];
  const baseUrl = OPENAI_BASE_URL ?? OPENAI_URL;
  const provider = providerSchema.parse({
    id: "openai",
    api: OPENAI_API ?? (new URL(baseUrl).hostname === new URL(OPENAI_URL).hostname ? "responses" : "chat"),
    baseUrl,
    apiKeyEnv: apiKey && "OPENAI_API_KEY",
    models: OPENAI_MODEL?.split(/\s*,\s*/).filter(Boolean),
  });
  return [{ ...provider, apiKey }];
}

/** In every section that is a list, ids are unique, and the variables that an entry names are set. */
function checkEntries(sections: Sections, env: Env, complain: Complain): string[] {
  const checkSet = (path: PropertyKey[], variable?: string): string[] => {
    if (!variable || env[variable]?.trim()) return [];
    // What does not look like a variable's name may be the key itself, and is not printed.
    const problem = /^([A-Z][A-Z0-9_]*|[a-z_]+)$/.test(variable)
      ? `names ${variable}, which is not set. Set it in .env or in the environment.`
      : "must be the name of a variable that is set, such as MY_KEY, and not the key itself.";
    return [complain(path, problem)];
  };
  return Object.entries(sections).flatMap(([section, value]) => {
    const entries = (Array.isArray(value) ? value : []) as { id?: string; apiKeyEnv?: string; passEnv?: string[] }[];
    return entries.flatMap(({ id, apiKeyEnv, passEnv = [] }, index) => {
      if (id && entries.findIndex((other) => other.id === id) < index) {
        return complain([section, index, "id"], `repeats "${id}". Give each its own id.`);
      }
      return [
        ...checkSet([section, index, "apiKeyEnv"], apiKeyEnv),
        ...passEnv.flatMap((variable, place) => checkSet([section, index, "passEnv", place], variable)),
      ];
    });
  });
}

/** A misspelt fallback or default would show only on the day that it is needed. */
function checkModels({ models }: Sections, providers: ProviderConfig[], complain: Complain): string[] {
  const check = (id: string, ...path: PropertyKey[]): string[] =>
    providerOf(providers, id) && !id.endsWith("/*")
      ? []
      : [complain(["models", ...path], `names ${id}, which no provider offers.`)];
  return models.flatMap(({ model, default: isDefault, fallback = [] }, index) => [
    ...(isDefault ? check(model, index, "default") : []),
    ...fallback.flatMap((id, place) => check(id, index, "fallback", place)),
  ]);
}

/** Reads `env`, and .env and holdfast.yaml in `folder`. Throws a `SetupError` that says what is wrong, and where. */
export function loadConfig(env: Env, folder: string): Config {
  const lines = loadDotenv(env, folder);
  const settings = readSettings(env, lines);

  const name = settings.HOLDFAST_CONFIG ?? "holdfast.yaml";
  const text = readTextFile(resolve(folder, name));
  if (text === undefined && settings.HOLDFAST_CONFIG) {
    throw new SetupError(`HOLDFAST_CONFIG names ${resolve(folder, name)}, which does not exist.`);
  }
  if (text === undefined && readTextFile(resolve(folder, "holdfast.yml")) !== undefined) {
    throw new SetupError("holdfast.yml is not read. Rename it to holdfast.yaml.");
  }
  const { data: sections, complain } = parseYaml(name, text ?? "", sectionsSchema());
  const words = new Set(text?.match(/\w+/g));
  refuseMisspelt(env, lines, (variable) => words.has(variable));
  refuse(checkEntries(sections, env, complain));

  const listed = sections.providers.map((provider, index) => {
    const caFile = provider.caFile && resolve(folder, dirname(name), provider.caFile);
    if (caFile && !readTextFile(caFile)?.includes("BEGIN CERTIFICATE")) {
      throw new SetupError(
        complain(["providers", index, "caFile"], `must name a PEM certificate, and ${caFile} is none.`),
      );
    }
    return { ...provider, caFile, apiKey: provider.apiKeyEnv && env[provider.apiKeyEnv]?.trim() };
  });
  const implied = listed.some(({ id }) => id === "openai") ? [] : providerFromSettings(settings);
  const providers = [...implied, ...listed];
  refuse(checkModels(sections, providers, complain));
  return { ...sections, settings, providers };
}
