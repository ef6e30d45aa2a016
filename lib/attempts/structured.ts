import type { Queryable } from "@/lib/db/client";
import type { Attempt, Structured } from "@/lib/protocol/attempt";
import { chainOf } from "@/lib/protocol/branch";
import { parseJson } from "@/lib/protocol/json";
import { compileSchema, type JsonSchema } from "@/lib/tools/json-schema";

export const draft = { state: "draft", errors: [] } satisfies Structured;

/** A value is handed over only after a successful end and validation. Anything else is a draft, even if it parses. */
export async function judgeStructured(tx: Queryable, attempt: Attempt): Promise<Structured | null> {
  if (!attempt.structured || attempt.status !== "completed") return attempt.structured;
  if (attempt.outcome === "refusal") return { state: "draft", errors: ["The model refused to answer."] };
  const turn = await tx.turn.findUnique({
    where: { id: attempt.turnId },
    select: { schema: true, attempts: { select: { id: true, continuesId: true, text: true, toolCalls: true } } },
  });
  if (!turn) return attempt.structured;

  // What the model said before a tool call is commentary. Its answer is what came after the last one.
  const text = [...chainOf(turn.attempts, attempt.continuesId), attempt].reduce((before, { text, toolCalls }) => {
    return toolCalls.length > 0 ? text.slice(Math.max(...toolCalls.map((call) => call.textOffset))) : before + text;
  }, "");
  // Models that take the schema as an instruction tend to put a code fence around the value.
  const json = /^```\w*\n(.*)```$/s.exec(text.trim())?.[1] ?? text;
  try {
    const value: unknown = parseJson(json);
    const errors = compileSchema(turn.schema as JsonSchema)(value);
    return errors.length > 0 ? { state: "draft", errors } : { state: "valid", value };
  } catch (error) {
    return { state: "draft", errors: [`The answer is not JSON: ${(error as Error).message}`] };
  }
}
