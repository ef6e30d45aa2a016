import type { Attempt, Problem } from "@/lib/protocol/attempt";
import type { BreakReason } from "@/lib/protocol/status";

/** What failed: our own server, a provider that would not serve the request, or the stream of one that did. */
export type Fault = "server" | "provider" | "stream";

/** The faults that pass. No other ending is recovered, since it would only happen again, or the answer may be whole. */
const passing: Partial<Record<BreakReason | Problem, Fault>> = {
  server_lost: "server",
  server_shutdown: "server",
  storage_error: "server",

  unavailable: "provider",
  unreachable: "provider",
  rate_limit: "provider",

  no_terminal: "stream",
  connection_lost: "stream",
  idle_timeout: "stream",
  parse_error: "stream",
  sequence_gap: "stream",
};

export function passingFault(attempt: Pick<Attempt, "status" | "reason" | "diagnostics">): Fault | undefined {
  const { status, reason, diagnostics } = attempt;
  if (status !== "interrupted" && status !== "failed_before_output") return undefined;
  // A server that ends every answer with `[DONE]` alone would cost four generations a turn.
  if (reason === "no_terminal" && diagnostics.terminalType === "[DONE]") return undefined;
  return passing[diagnostics.problem ?? (reason as BreakReason)];
}
