import { Ban, CircleAlert, CircleSlash, CircleStop, type LucideIcon, Scissors, Unplug } from "lucide-react";
import type { Tone } from "@/components/ui/note";
import { advice } from "@/lib/protocol/advice";
import type { Attempt } from "@/lib/protocol/attempt";
import type { BreakReason, CancelReason } from "@/lib/protocol/status";
import { hasOutput } from "@/lib/protocol/verdict";

export type EndingLine = { icon: LucideIcon; tone: Tone; title: string; cause?: string };

const breaks: Record<BreakReason, string> = {
  no_terminal: "The stream ended before the model said it was finished.",
  connection_lost: "The connection to the provider was lost.",
  idle_timeout: "The model went silent for too long.",
  parse_error: "The provider sent something unreadable.",
  sequence_gap: "Part of the answer went missing on its way here, so nothing after the gap was used.",
  text_mismatch: "The provider's final text differs from what it had sent.",
  unknown_terminal: "The provider ended the answer in a way that is not known to mean success.",
  foreign_terminal: "The provider sent the ending of another answer.",
  cut_tool_call: "A tool call arrived cut short, so neither it nor any call beside it was run.",
  provider_error: "The provider reported an error.",
  http_error: "The provider refused the request.",
  output_too_large: "The answer grew past this server's size limit.",
  storage_error: "The database could not save any more of the answer.",
  server_error: "This server ran into an error of its own.",
  server_lost: "The server that was receiving the answer stopped unexpectedly.",
  server_shutdown: "The server was shut down before the answer ended.",
  unfinished_in_export: "The file that this chat was imported from holds no finished answer here.",
  unfinished_in_backup: "The data was restored from a backup made before the answer ended.",
};

const stoppers: Record<CancelReason, string | undefined> = {
  stopped_by_user: undefined,
  account_disabled: "An admin disabled this account while the answer was being written.",
  provider_cancelled: "The provider cancelled the answer.",
};

/** Providers each have their own word for the same few causes. */
function earlyEnd(reason: string): string {
  if (reason === "tool_round_limit") return "The model used tools as often as one answer may.";
  if (reason === "output_limit_inferred") return "The answer used exactly its length limit, so it was probably cut.";
  if (/context/i.test(reason)) return "The conversation is longer than the model can read.";
  if (/length|max_(output_)?tokens/i.test(reason)) return "The model reached its length limit.";
  if (/filter|safety/i.test(reason)) return "The provider's content filter stopped the answer.";
  return `The provider ended it early, giving the reason “${reason}”.`;
}

/** How an attempt ended, in words. Null while it is live, and for an ordinary answer. */
export function endingLine(attempt: Attempt): EndingLine | null {
  const { status, reason, diagnostics } = attempt;
  switch (status) {
    case "connecting":
    case "streaming":
    case "awaiting_approval":
      return null;
    case "completed":
      return completedLine(attempt);
    case "incomplete": {
      const title = hasOutput(attempt) ? "Ended early" : "Ended before any text";
      return { icon: Scissors, tone: "caution", title, cause: earlyEnd(reason ?? "none") };
    }
    case "cancelled":
      return { icon: CircleStop, tone: "plain", title: "Stopped", cause: stoppers[reason as CancelReason] };
    case "interrupted":
    case "failed_before_output": {
      const { problem, retryAfterMs } = diagnostics;
      const wait = retryAfterMs ? ` It asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s.` : "";
      const cause = (problem ? advice[problem] : breaks[reason as BreakReason]) + wait;
      return status === "interrupted"
        ? { icon: Unplug, tone: "caution", title: "Interrupted", cause }
        : { icon: CircleAlert, tone: "caution", title: "No answer", cause };
    }
  }
}

function completedLine({ outcome, diagnostics }: Attempt): EndingLine | null {
  const finished = { icon: CircleSlash, tone: "plain", title: "Finished with no text" } as const;
  switch (outcome) {
    case "refusal":
      return { icon: Ban, tone: "plain", title: "The model declined to answer" };
    case "unsupported":
      return {
        ...finished,
        title: "Finished with content that cannot be shown",
        cause: diagnostics.unsupported?.join(", "),
      };
    case "tool_call":
      return { ...finished, cause: "The model used tools and added nothing." };
    case "empty":
      return finished;
    default:
      return null;
  }
}
