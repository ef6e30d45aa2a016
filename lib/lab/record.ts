import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/db/client";
import type { Conversation, LabRun } from "@/lib/db/generated/client";
import { findAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { isApiError, notFound } from "@/lib/protocol/error";
import { cleanJson } from "@/lib/protocol/text";
import { logError } from "@/lib/telemetry/logger";
import type { ClientKind, Run, RunRecord, Side } from "./schemas";
import { verdictOn } from "./verdict";

const saveEveryMs = 60;
/** Only a real model that waits for an approval could make a run last this long. */
const longestRunMs = 15 * 60_000;
/** A record that has not been saved for this long has lost its process. */
const abandonedMs = 15_000;

/**
 * Saves the record until `work` is done. Going through Postgres lets any replica show the run and take a cut,
 * and lets the page be reloaded. Nothing waits for this, so it does not reject.
 */
export async function keepSaving(
  record: RunRecord,
  work: Promise<unknown>,
  { onCut, onGone }: Partial<Record<"onCut" | "onGone", () => void>> = {},
): Promise<void> {
  const id = record.conversations.holdfast;
  const deadline = Date.now() + longestRunMs;
  let working = true;
  let stored = "";
  const done = work
    // An `ApiError` means that the person has reset the lab or pressed a button first.
    .catch((error) => isApiError(error) || logError("a lab run failed", error))
    .then(() => {
      working = false;
    });
  try {
    for (let playing = true; playing; ) {
      await Promise.race([done, sleep(saveEveryMs)]);
      playing = working && Date.now() < deadline;
      const json = JSON.stringify(record);
      const data = { playing, ...(json !== stored && { record: cleanJson(record) }) };
      stored = json;
      const [saved] = await db().labRun.updateManyAndReturn({ where: { id }, data, select: { cutAsked: true } });
      if (!saved) break;
      if (saved.cutAsked) onCut?.();
    }
  } catch (error) {
    logError("a lab run could not be saved", error);
  }
  if (working) onGone?.();
}

type StoredRun = Omit<LabRun, "record"> & { record: RunRecord; conversation: Conversation };

export async function ownRun(userId: string, id: string): Promise<StoredRun> {
  const run = await db().labRun.findFirst({ where: { id, conversation: { userId } }, include: { conversation: true } });
  if (!run) throw notFound("lab run");
  return { ...run, record: run.record as RunRecord };
}

/** The record, with what is read afresh each time: the invoices' rows and the attempt's. */
export async function readRun(userId: string, id: string): Promise<Run> {
  const { record, playing, updatedAt, conversation } = await ownRun(userId, id);
  const { conversations, findings } = record;
  const [rows, stored] = await Promise.all([
    db().invoice.findMany({
      where: { conversationId: { in: Object.values(conversations) } },
      orderBy: { number: "asc" },
    }),
    conversation.headAttemptId ? findAttempt(conversation.headAttemptId) : undefined,
  ]);
  const of = (side: Side): Run["invoices"][Side] =>
    rows
      .filter(({ conversationId }) => conversationId === conversations[side])
      .map(({ number, customer, amount }) => ({ number, customer, amount }));
  const kinds = Object.keys(record.screens) as ClientKind[];
  const invoices = {
    careful: of("careful"),
    erasing: of("erasing"),
    trusting: of("trusting"),
    holdfast: of("holdfast"),
  };
  return {
    ...record,
    id,
    playing: playing && Date.now() - +updatedAt < abandonedMs,
    invoices,
    // A stored run has the kinds of client that there were when it was played.
    verdicts:
      findings &&
      (Object.fromEntries(kinds.map((kind) => [kind, verdictOn(kind, findings, invoices)])) as Run["verdicts"]),
    row: stored
      ? {
          id: stored.id,
          status: stored.status,
          reason: stored.reason,
          lastSeq: stored.lastSeq,
          characters: [...toAttempt(stored).text].length,
          live: stored.endedAt === null,
        }
      : null,
  };
}
