import { randomUUID } from "node:crypto";
import { createInvoice } from "@/lib/demo/invoices/create-invoice";
import { demoModel, demoTransport } from "@/lib/demo/model";
import type { LabScenario } from "./scenarios";
import type { ClientKind, RunRecord } from "./schemas";
import { answer, type Reply } from "./typical-client";

export type Player = { userId: string; scenario: LabScenario; record: RunRecord };

/**
 * Has a typical client answer the question. It gets the replies that Holdfast got for as long as `shared` has any,
 * and after that asks the simulated model itself. Its tool is Holdfast's, without the ledger in front of it.
 */
export function runTypical(
  kind: ClientKind,
  { userId, scenario, record }: Player,
  shared?: () => Promise<Reply | undefined>,
): Promise<void> {
  return answer(kind, record.screens[kind], scenario.question, {
    async ask(messages) {
      const reply = await shared?.();
      if (reply) return reply;
      if (!record.simulated) throw new Error("A typical client never spends a real model's tokens.");
      const { status, body } = await demoTransport({ model: demoModel, messages, tools: [createInvoice] })("", {});
      return { status, chunks: body };
    },
    async runTool(call) {
      const conversationId = record.conversations[kind];
      const context = { userId, conversationId, idempotencyKey: randomUUID(), signal: new AbortController().signal };
      return (await createInvoice.run(JSON.parse(call.arguments), context)).text;
    },
  });
}

export function retryTypical(kind: ClientKind, player: Player): Promise<void> {
  const { screens } = player.record;
  const { retries, judged, ...shown } = screens[kind];
  Object.assign(screens[kind], {
    retries: retries + 1,
    judged: judged ?? (shown.status === "streaming" ? undefined : shown),
  });
  return runTypical(kind, player);
}
