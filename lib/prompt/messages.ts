import type { CallRow, StoredAttempt } from "@/lib/log/read-attempts";
import { chainOf } from "@/lib/protocol/branch";
import { isInDoubt } from "@/lib/protocol/verdict";
import type { AnsweredCall, Message } from "@/lib/providers/types";

/** Sent as a user message after the saved text, because some models refuse a history that ends in their own turn. */
export const continueInstruction =
  "Your last answer was cut off. Continue from exactly where it stopped, even in the middle of a sentence or a code block. Repeat nothing, and add no introduction.";

/** What an attempt has said and done, so far or in all. */
export type Answer = Pick<StoredAttempt, "id" | "continuesId" | "model" | "text" | "refusal" | "calls">;

/** What a call without a result of its own tells the model. */
const noResult: Partial<Record<CallRow["state"], string>> = {
  denied: "The user denied this call. It did not run.",
  abandoned: "This call never ran, because the answer ended before it started.",
};
const unknownResult = "The outcome is unknown: this call may or may not have taken effect. Do not repeat it unasked.";

/**
 * One turn's answer as the model is shown it: the side effects of earlier attempts, which happened whichever attempt
 * is on the branch, and then the attempt `id` with those that it continues. `instruct` has that attempt told to go on.
 * Without it a continued answer is one answer, as it is for a later turn, and for a server that takes a prefill.
 */
export function answerMessages(attempts: Answer[], id: string, model: string, instruct = false): Message[] {
  const chain = new Set(chainOf(attempts, id));
  const others = attempts.filter((attempt) => !chain.has(attempt));
  const messages = others.flatMap((other) =>
    rounds({ ...other, text: "", refusal: "" }, other.calls.filter(mayHaveHappened), model),
  );
  for (const attempt of chain) {
    if (instruct && attempt.id === id && attempt.continuesId)
      messages.push({ role: "user", text: continueInstruction });
    const calls = attempt.calls.filter(({ whole }) => whole);
    messages.push(...rounds(attempt, calls, model));
  }
  return messages;
}

function mayHaveHappened(call: CallRow): boolean {
  return isInDoubt(call) || (call.sideEffects && call.state === "succeeded" && !call.reused);
}

/** An attempt's text, split where its rounds made calls. */
function rounds(attempt: Answer, calls: CallRow[], model: string): Message[] {
  const messages: Message[] = [];
  let offset = 0;
  for (const round of new Set(calls.map((call) => call.round))) {
    const all = attempt.calls.filter((call) => call.round === round);
    const told = calls.filter((call) => call.round === round);
    // Signatures cover a whole round, and mean nothing to any other model.
    const native = attempt.model === model && told.length === all.length;
    const end = all[0]?.textOffset ?? offset;
    messages.push({
      role: "assistant",
      text: attempt.text.slice(offset, end),
      calls: told.map((call) => answered(call, native)),
      providerItems: (native && all[0]?.providerItems) || undefined,
    });
    offset = end;
  }
  return [...messages, { role: "assistant", text: attempt.text.slice(offset) + attempt.refusal, calls: [] }];
}

function answered(call: CallRow, native: boolean): AnsweredCall {
  return {
    id: native ? call.providerCallId : portableId(call.id),
    name: call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
    arguments: call.arguments,
    result: resultOf(call),
    isError: call.state !== "succeeded",
  };
}

function resultOf(call: CallRow): string {
  if (isInDoubt(call)) return call.result === null ? unknownResult : `${call.result}\n\n${unknownResult}`;
  return call.result ?? noResult[call.state] ?? "The call gave no result.";
}

/** Nine letters and digits, which is all that the strictest server takes. */
export function portableId(seed: string): string {
  return seed.replaceAll("-", "").slice(-9).padStart(9, "0");
}

/** Makes a history that the strictest server accepts: nothing empty, roles in turn, and no call id twice. */
export function wellFormed(messages: Message[]): Message[] {
  const result: Message[] = [];
  const ids = new Set<string>();
  const unique = (call: AnsweredCall): AnsweredCall => {
    const id = ids.has(call.id) ? portableId(`c${ids.size}`) : call.id;
    ids.add(id);
    return { ...call, id };
  };

  for (const message of messages) {
    const last = result.at(-1);
    if (message.role === "user") {
      if (last?.role === "user") {
        const images = [...(last.images ?? []), ...(message.images ?? [])];
        result[result.length - 1] = { role: "user", text: `${last.text}\n\n${message.text}`, images };
        continue;
      }
      result.push(message);
    } else if (message.text.trim() !== "" || message.calls.length > 0) {
      const calls = message.calls.map(unique);
      const before = last?.role === "assistant" && last.calls.length === 0 ? result.pop()?.text : "";
      result.push({ ...message, text: before + message.text, calls });
    }
  }
  return result;
}
