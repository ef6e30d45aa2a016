import { once } from "node:events";
import { config } from "@/lib/config";
import { retryDuringOutage } from "@/lib/db/errors";
import type { CallRow } from "@/lib/log/read-attempts";
import { cleanText, truncate } from "@/lib/protocol/text";
import { logError } from "@/lib/telemetry/logger";
import { withTimeout } from "@/lib/timeout";
import type { Tool, ToolContext, ToolReply } from "@/lib/tools/tool";
import { recordReply, recordSilence } from "./records";

/**
 * Runs a call that the ledger has as `started`, and gives its row as recorded. It stops waiting at the tool's timeout
 * or at `signal`, which leaves the outcome unknown. A reply that comes after that is still recorded.
 */
export async function executeCall(
  tool: Tool,
  call: CallRow,
  context: Omit<ToolContext, "idempotencyKey">,
): Promise<CallRow> {
  const { signal, release } = withTimeout(context.signal, tool.timeoutMs);
  const givenUp = signal.aborted ? undefined : once(signal, "abort").then(() => undefined);

  async function run(): Promise<ToolReply | undefined> {
    try {
      const args: unknown = JSON.parse(call.arguments);
      const reply = capped(await tool.run(args, { ...context, signal, idempotencyKey: call.idempotencyKey }));
      release();
      await retryDuringOutage(() => recordReply(call.id, reply));
      return reply;
    } catch (error) {
      logError("a tool call has no recorded reply", error, { toolCallId: call.id, tool: tool.id });
      return undefined;
    }
  }

  const reply = await Promise.race([run(), givenUp]).finally(release);
  if (!reply) {
    await retryDuringOutage(() => recordSilence(call.id), context.signal);
    return { ...call, state: "unknown" };
  }
  const state = reply.outcome === "success" ? "succeeded" : "failed";
  return { ...call, state, result: reply.text, noEffect: reply.outcome === "refused" };
}

function capped({ outcome, text }: ToolReply): ToolReply {
  const limit = config().tools.maxResultCharacters;
  const note = text.length > limit ? `\n[Cut at ${limit} of ${text.length} characters.]` : "";
  return { outcome, text: cleanText(truncate(text, limit)) + note };
}
