import { parseExactly } from "@/lib/json/exact";
import { type JsonSchema, schemaProblems } from "@/lib/json/schema";
import type { Answer } from "@/lib/prompt/messages";
import type { Structured } from "@/lib/protocol/attempt";

/**
 * Judges a completed answer, given with the attempts that it continues. A value is handed over only if it is valid
 * and is exactly what the model wrote.
 */
export async function judgeStructured(userId: string, schema: JsonSchema, chain: Answer[]): Promise<Structured> {
  if (chain.at(-1)?.refusal) return { state: "draft", errors: ["The model refused to answer."] };
  // What the model said before a tool call is commentary. Its answer is what came after the last one.
  const text = chain.reduce((before, { text, calls }) => {
    const lastCall = calls.at(-1);
    return lastCall ? text.slice(lastCall.textOffset) : before + text;
  }, "");
  // Models that take the schema as an instruction tend to put a code fence around the value.
  const json = /^```\w*\n(.*)```$/s.exec(text.trim())?.[1] ?? text;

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
