import { join } from "node:path";
import { parse } from "dotenv";
import { type Settings, settingsSchema } from "../settings";
import { likelyMeant, plainErrors, refuse } from "./problems";
import { readTextFile } from "./text-file";

export type Env = Record<string, string | undefined>;

/** The line of .env that each variable came from. */
export type Lines = Map<string, number>;

const NAMES = Object.keys(settingsSchema.shape);

const placeOf = (name: string, lines: Lines): string => (lines.has(name) ? `.env:${lines.get(name)}: ${name}` : name);

/** Adds the variables of .env to `env`, where MCP servers and proxy settings find them too. What is set already wins. */
export function loadDotenv(env: Env, folder: string): Lines {
  const text = readTextFile(join(folder, ".env")) ?? "";
  const values = parse(text);
  const lines: Lines = new Map();
  const problems: string[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const [, name = "", rest = ""] = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]?\s*(.*)/.exec(line) ?? [];
    const complain = (problem: string): unknown => problems.push(`.env:${index + 1}: ${name} ${problem}.`);
    const value = values[name];
    if (value === undefined) {
      if (NAMES.includes(name)) complain(`must be written ${name}=value`);
    } else if (!env[name]) {
      lines.set(name, index + 1);
      // dotenv would take these without a word, and give a wrong password or key.
      if (/^[^\s"'`#]+#/.test(rest)) complain("has a # in its value, which starts a comment. Put the value in quotes");
      if (/^[“”‘’]/.test(rest)) complain("is in curly quotes. Use straight ones");
      if (/^["']/.test(value) && value[0] === rest[0]) complain("has a quote that is never closed");
    }
  }
  refuse(problems);
  for (const [name, value] of Object.entries(values)) env[name] ||= value;
  return lines;
}

export function readSettings(env: Env, lines: Lines): Settings {
  // An empty variable is an unset one: Compose and .env templates leave many.
  const given = Object.fromEntries(NAMES.map((name) => [name, env[name]?.trim() || undefined]));
  const { data, error } = settingsSchema.safeParse(given, { error: plainErrors });
  refuse(error?.issues.map(({ path, message }) => `${placeOf(String(path[0]), lines)} ${message}.`) ?? []);
  return data as Settings;
}

/**
 * A misspelt setting would silently keep its default. `used` are the variables that holdfast.yaml names. The real
 * environment is held to less than .env, since Kubernetes fills it with names such as HOLDFAST_SERVICE_HOST.
 */
export function refuseMisspelt(env: Env, lines: Lines, used: (name: string) => boolean): void {
  const problems = Object.keys(env).flatMap((name) => {
    const prefixed = /^HOLDFAST_/i.test(name);
    if (NAMES.includes(name) || used(name) || !(prefixed || lines.has(name))) return [];
    // Short names are too easily near an unrelated one.
    const meant = likelyMeant(
      name,
      NAMES.filter((known) => known.length > 8 || known === name.toUpperCase()),
    );
    if (!meant && !(prefixed && lines.has(name))) return [];
    return `${placeOf(name, lines)} is not a setting. ${meant ? `Did you mean ${meant}?` : "docs/settings.md lists them."}`;
  });
  refuse(problems);
}
