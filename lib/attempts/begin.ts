import { randomUUID } from "node:crypto";
import { config } from "@/lib/config";
import { db, type Queryable } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import type { Attachment } from "@/lib/protocol/attachment";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError, notFound } from "@/lib/protocol/error";
import { truncate } from "@/lib/protocol/text";
import { checkModelAccess } from "@/lib/team/access";
import { checkBudgets } from "@/lib/usage/budgets/check";
import { ownAttempt, toAttempt } from "./read";
import type { Job } from "./rounds";
import { launch } from "./runner";
import { runtime } from "./runtime";
import { insertAttempt, lockUser, readStanding, type Standing } from "./sql/insert-attempt";
import { draft } from "./structured";

/** An `Idempotency-Key`, with a hash of the path and body that it came with. */
export type RequestKey = { key: string; hash: string };

export type Beginning = {
  userId: string;
  conversationId: string;
  requestKey?: RequestKey;
  /** Says what to run. It is called once the request is known to be new, and may refuse it. */
  plan: (tx: Queryable, standing: Standing) => Promise<Omit<Job, "stored"> & Pick<Attempt, "kind" | "continuesId">>;
};

/** Stores a new attempt, and only then starts it. A repeated request gets the attempt that it made the first time. */
export async function beginAttempt(beginning: Beginning): Promise<Attempt> {
  const id = randomUUID();
  const storing = db().$transaction((tx) => store(tx, id, beginning));
  const begun = storing.then(async (job) => {
    if (typeof job === "string") return toAttempt(await ownAttempt(beginning.userId, job));
    launch(job);
    return toAttempt(job.stored);
  });
  return runtime().track(id, begun);
}

/** Gives the job to run, or the id of the attempt that this request has already made. */
async function store(tx: Queryable, id: string, beginning: Beginning): Promise<Job | string> {
  const { userId, conversationId, requestKey } = beginning;
  await lockUser(tx, userId);
  const standing = await readStanding(tx, userId, conversationId, requestKey?.key ?? null);
  if (!standing) throw notFound("conversation");
  if (standing.repeatId) {
    if (standing.repeatHash === requestKey?.hash) return standing.repeatId;
    throw new ApiError(422, "idempotency_key_reused", "This Idempotency-Key was used for a different request.");
  }
  checkRoom(standing);

  const { kind, continuesId, ...job } = await beginning.plan(tx, standing);
  await checkModelAccess(standing.denied, job.model.id);
  await checkBudgets(tx, userId, conversationId, job.model);
  const attempt = {
    id,
    userId,
    kind,
    continuesId,
    model: job.model.id,
    ownerId: runtime().processId,
    requestKey: requestKey?.key ?? null,
    requestHash: requestKey?.hash ?? null,
    structured: job.turn.schema ? draft : null,
  };
  const row = await insertAttempt(tx, job.turn, attempt, titleOf(job.turn));
  return { ...job, titled: !standing.titlePending, stored: { ...row, events: [], calls: [] } };
}

function checkRoom({ busy, liveForUser }: Standing): void {
  if (busy) throw new ApiError(409, "attempt_live", "An answer is still in progress here. Stop it, or wait for it.");
  const limit = config().settings.HOLDFAST_MAX_LIVE_PER_USER;
  if (liveForUser >= limit) {
    throw new ApiError(429, "too_many_live_attempts", `You have ${limit} answers in progress, which is the limit.`, 2);
  }
  runtime().checkRoom();
}

function titleOf({ text, attachments }: Turn): string {
  const words = text.trim() || ((attachments as Attachment[])[0]?.name ?? "");
  return truncate(truncate(words, 500).replace(/\s+/g, " "), 60);
}
