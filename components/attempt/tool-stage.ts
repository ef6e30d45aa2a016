import type { Attempt, ToolCall } from "@/lib/protocol/attempt";
import { isInDoubt } from "@/lib/protocol/verdict";

const list = new Intl.ListFormat("en");

function names(calls: ToolCall[]): string {
  return `The call to ${list.format(new Set(calls.map(({ name }) => name)))}`;
}

/** One sentence for an attempt that did not complete: how far its tools got, and what Retry will repeat. */
export function toolStage({ toolCalls }: Attempt): string {
  const effects = toolCalls.filter(({ sideEffects }) => sideEffects);
  const open = effects.filter(({ state }) => state === "unknown" || state === "started");
  if (open.length > 0) {
    return `${names(open)} started, and whether it took effect is not known, so Continue is withheld until that is settled; Retry will not run it again without asking you.`;
  }
  const doubtful = effects.filter(isInDoubt);
  if (doubtful.length > 0) {
    return `${names(doubtful)} failed, but may have taken effect first; check that before you let Retry or Continue run it again.`;
  }
  const done = effects.filter(({ state }) => state === "succeeded");
  if (done.some(({ resolved }) => resolved)) {
    return `${names(done)} is marked as done, but the model never got its result; Retry will not run it again.`;
  }
  if (done.length > 0) {
    const stage = done.every(({ heard }) => heard)
      ? "and the model had its result"
      : "but the model never got its result";
    return `${names(done)} ran, ${stage}; Retry will reuse that result and not run it again.`;
  }
  const disowned = effects.filter(({ resolved }) => resolved);
  if (disowned.length > 0) return `${names(disowned)} is marked as not done, so Retry may run it again.`;
  const repeats = effects.filter(({ earlier }) => earlier.length > 0);
  if (repeats.length > 0)
    return `${names(repeats)} had no effect here, but an earlier one may have; Retry will ask you first.`;
  const waiting = toolCalls.filter(({ state }) => state === "abandoned" || state === "requested");
  if (waiting.length > 0)
    return `${names(waiting)} was asked for but never started; Retry may run it for the first time.`;
  if (toolCalls.length > 0) return "No tool changed anything in this answer; Retry may call the same tools again.";
  return "No tool was asked for, so Retry repeats nothing.";
}
