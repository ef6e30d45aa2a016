import { closestMatch } from "leven";
import type { z } from "zod";
import { SetupError } from "../setup-error";

/** The known name that `name` is probably a slip for. */
export function likelyMeant(name: string, known: string[]): string | undefined {
  const plain = (word: string): string => word.toLowerCase().replace(/[_-]/g, "");
  const match = closestMatch(plain(name), known.map(plain), { maxDistance: name.length > 4 ? 2 : 1 });
  return known.find((candidate) => plain(candidate) === match);
}

const KINDS: Record<string, string> = {
  array: "a list",
  object: "a group of `key: value` lines",
  record: "a group of `key: value` lines",
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
};

/** zod's commonest complaints, worded to follow a setting's name. None quotes the value, which may be a key. */
export const plainErrors: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return "is missing";
  if (issue.code === "invalid_type") return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code === "invalid_format" && issue.format === "url") return "must start with http:// or https://";
  return undefined;
};

/** All at once, so that the operator need not start again to find the next. */
export function refuse(problems: string[]): void {
  if (problems.length > 0) throw new SetupError(problems.join("\n"));
}
