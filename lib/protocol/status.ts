export const liveStatuses = ["connecting", "streaming", "awaiting_approval"] as const;
export const finalStatuses = ["completed", "incomplete", "interrupted", "failed_before_output", "cancelled"] as const;

export type LiveStatus = (typeof liveStatuses)[number];
export type FinalStatus = (typeof finalStatuses)[number];
export type Status = LiveStatus | FinalStatus;

export function isFinal(status: Status): status is FinalStatus {
  return (finalStatuses as readonly Status[]).includes(status);
}

/** Why an attempt has no trustworthy end. On `incomplete` the reason is the provider's own word instead. */
export type BreakReason =
  | "no_terminal"
  | "connection_lost"
  | "idle_timeout"
  | "parse_error"
  | "sequence_gap"
  | "text_mismatch"
  | "unknown_terminal"
  | "foreign_terminal"
  | "provider_error"
  | "http_error"
  | "output_too_large"
  | "cut_tool_call"
  | "storage_error"
  | "server_error"
  | "server_lost"
  | "server_shutdown"
  | "unfinished_in_export"
  | "unfinished_in_backup";

export type CancelReason = "stopped_by_user" | "account_disabled" | "provider_cancelled";

/** How a round or an attempt came to an end, before anyone has asked whether there was output. */
export type Ending =
  | { kind: "completed" }
  | { kind: "incomplete"; reason: string }
  | { kind: "broken"; reason: BreakReason }
  | { kind: "cancelled"; reason: CancelReason };

/** Which of the two usual causes ended an answer early, in whichever provider's word for it. */
export function earlyEndOf({
  status,
  reason,
}: {
  status: Status;
  reason: string | null;
}): "limit" | "filter" | undefined {
  if (status !== "incomplete") return undefined;
  if (
    /^(length|model_length|max_(output_)?tokens|model_context_window_exceeded|output_limit_inferred)$/i.test(
      reason ?? "",
    )
  )
    return "limit";
  return reason === "content_filter" || reason === "refusal" ? "filter" : undefined;
}
