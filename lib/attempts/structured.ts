import { parseExactly } from "@/lib/json/exact";
import { tryParseJson } from "@/lib/json/parse";
import { type JsonSchema, schemaProblems } from "@/lib/json/schema";
import type { Answer } from "@/lib/prompt/messages";
import type { Structured } from "@/lib/protocol/attempt";
import { answerParts } from "@/lib/protocol/branch";

/**
 * Judges a completed answer, given with the attempts that it continues. A value is handed over only if it is valid
 * and is exactly what the model wrote.
 */
export async function judgeStructured(userId: string, schema: JsonSchema, chain: Answer[]): Promise<Structured> {
  if (chain.at(-1)?.refusal) return { state: "draft", errors: ["The model refused to answer."] };
  const readings = readingsOf(answerParts(chain).filter((part) => part !== ""));
  const json = readings.find((reading) => tryParseJson(reading) !== undefined) ?? readings[0] ?? "";

  let value: unknown;
  try {
    value = parseExactly(json);
  } catch (error) {
    const { name, message } = error as Error;
    return { state: "draft", errors: [name === "SyntaxError" ? `The answer is not JSON: ${message}` : message] };
  }
  const errors = await schemaProblems(userId, schema, json);
  return errors.length > 0 ? { state: "draft", errors } : { state: "valid", value };
}

/** A model that is asked to continue goes on at the very character, or does so in a code fence, or starts again. */
function readingsOf(parts: string[]): string[] {
  const bare = parts.map((part) => part.replace(/^\s*```\w*\n/, "").replace(/\n?```\s*$/, ""));
  const afresh = bare.flatMap((part, index) =>
    index > 0 && startsAlike(bare[0] ?? "", part) ? [bare.slice(index).join("")] : [],
  );
  return [withoutFence(parts.join("")), bare.join(""), ...afresh];
}

/** Models that take the schema as an instruction tend to put a code fence around the value. */
function withoutFence(text: string): string {
  return /^```\w*\n(.*)```$/s.exec(text.trim())?.[1] ?? text;
}

/** Up to the first key, so that a value from within the answer does not pass for all of it. */
function startsAlike(first: string, later: string): boolean {
  const opening = (json: string): string => /^[[{]*("[^"]*"?)?/.exec(json.replace(/\s/g, ""))?.[0] ?? "";
  return opening(later).startsWith(opening(first));
}
