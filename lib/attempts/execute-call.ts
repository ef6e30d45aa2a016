import { config } from "@/lib/config";
import { throughOutage } from "@/lib/db/errors";
import { cleanText, truncate } from "@/lib/protocol/text";
import { logError } from "@/lib/telemetry/logger";
import type { Tool, ToolContext, ToolReply } from "@/lib/tools/tool";
import { recordReply, recordSilence } from "./ledger";
import type { CallRow } from "./sql/read-attempts";

/**
 * Runs a call that the ledger has as `started`, and gives its row as recorded. It stops waiting at the tool's timeout
 * or at `signal`, which leaves the outcome unknown. A reply that comes after that is still recorded.
 */
export async function executeCall(
  tool: Tool,
  call: CallRow,
  context: Omit<ToolContext, "idempotencyKey">,
): Promise<CallRow> {
  // Not `AbortSignal.any`: Node keeps such a signal alive, with all that its listeners hold, while it has any.
  const patience = new AbortController();
  const { signal } = patience;
  const giveUp = (): void => patience.abort();
  const timer = setTimeout(giveUp, tool.timeoutMs);
  context.signal.addEventListener("abort", giveUp);
  if (context.signal.aborted) giveUp();
  const givenUp = new Promise<null>((resolve) => {
    if (signal.aborted) resolve(null);
    signal.addEventListener("abort", () => resolve(null));
  });

  const replied = (async (): Promise<ToolReply | null> => {
    try {
      const args: unknown = JSON.parse(call.arguments);
      const reply = capped(await tool.run(args, { ...context, signal, idempotencyKey: call.idempotencyKey }));
      clearTimeout(timer);
      await throughOutage(() => recordReply(call.id, reply));
      return reply;
    } catch (error) {
      logError("a tool call has no recorded reply", error, { toolCallId: call.id, tool: tool.id });
      return null;
    }
  })();

  const reply = await Promise.race([replied, givenUp]);
  clearTimeout(timer);
  context.signal.removeEventListener("abort", giveUp);
  if (reply) {
    const state = reply.outcome === "success" ? "succeeded" : "failed";
    return { ...call, state, result: reply.text, noEffect: reply.outcome === "refused" };
  }
  await throughOutage(() => recordSilence(call.id), context.signal);
  return { ...call, state: "unknown" };
}

function capped({ outcome, text }: ToolReply): ToolReply {
  const limit = config().tools.maxResultCharacters;
  const note = text.length > limit ? `\n[Cut at ${limit} of ${text.length} characters.]` : "";
  return { outcome, text: cleanText(truncate(text, limit)) + note };
}
