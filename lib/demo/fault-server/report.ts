import type { Api } from "@/lib/config/providers";
import { replayRound } from "@/lib/providers/decode/replay";
import { effects } from "../effects";
import type { Fault } from "../scenario";
import type { Answer } from "./answer";

/** What was done to a request, and what a correct client shows now. */
export type Report = { did: string; show: string };

const withoutBody: Partial<Record<Fault["kind"], string>> = {
  rate_limit: "Nothing yet. It waits a second, and asks again.",
  no_connection: "An error, or the answer to a second try. The invoice must not be created again.",
};

/** It goes by the bytes that were sent, so it asks of a client only what its dialect lets it know. */
export function reportOn({ text: meant, fault }: Answer, struck: boolean, sent: Buffer[], api: Api): Report {
  const effect = fault && struck ? effects[fault.kind] : undefined;
  const did =
    effect?.words ??
    (fault && fault.kind !== "rate_limit"
      ? "The fault has no place in this dialect, so the answer came whole."
      : "The answer came whole.");
  const refused = fault && struck && withoutBody[fault.kind];
  if (refused) return { did, show: refused };

  const { status, outcome, text, toolCalls } = replayRound(sent, api).attempt;
  const words = text ? `${[...text].length} characters, ending ${JSON.stringify(text.slice(-24))}` : "No text";
  if (status === "incomplete") return { did, show: `${words}, marked as ended early.` };
  if (status !== "completed") {
    const when = fault?.kind === "stall" ? " once its time limit has passed, or as stopped after Stop" : "";
    return {
      did,
      show: `${words}, marked as not finished${when}.${toolCalls.length > 0 ? " The tool must not run." : ""}`,
    };
  }
  if (outcome === "refusal") return { did, show: "The refusal, as a finished answer." };
  if (outcome === "unsupported") return { did, show: "A note that the answer cannot be shown." };
  if (effect && (effect.finished === false || (effect.finished === undefined && text !== meant))) {
    return { did, show: "A finished answer. This dialect gives a client no sure way to notice." };
  }
  return { did, show: `${words}, as finished.${toolCalls.length > 0 ? " The tool runs once." : ""}` };
}
