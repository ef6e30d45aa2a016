import { randomUUID } from "node:crypto";
import { db, type Queryable } from "@/lib/db/client";
import { type AttemptRow, ownAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import type { Attempt } from "@/lib/protocol/attempt";
import { ApiError } from "@/lib/protocol/error";
import { admit, checkLiveAttempts } from "./admission";
import { cancelRecovery } from "./recovery/records";
import type { Job } from "./rounds";
import { launch } from "./runner";
import type { Runtime } from "./runtime";
import { insertAttempt } from "./sql/insert-attempt";
import { type AdmissionState, lockConversation } from "./sql/lock-conversation";

/** On whose behalf an attempt begins. No request is needed. Their key, such as an `Idempotency-Key`, begins one attempt at most. */
export type Asker = { userId: string; idempotency?: { key: string; hash: string } };

/** Says what to run. It is called under the conversation's lock, unless the key has been used, and may refuse. */
export type Plan = (tx: Queryable, state: AdmissionState, attemptId: string) => Promise<Planned>;
export type Planned = Omit<Job, "stored"> &
  Pick<AttemptRow, "kind" | "continuesId" | "effort" | "recover" | "automatic">;

/** A conversation's id, or a function that makes one in the same transaction. */
type Where = string | ((tx: Queryable) => Promise<string>);

/** Stores a new attempt, and only then starts it. A key that has been used gives the attempt that it began. */
export function beginAttempt(runtime: Runtime, asker: Asker, where: Where, plan: Plan): Promise<Attempt> {
  const { userId, idempotency } = asker;
  const id = randomUUID();

  async function store(tx: Queryable): Promise<Job | { repeatId: string }> {
    const state = await lockForRequest(tx, asker, typeof where === "string" ? where : await where(tx));
    if (state.repeatId) return { repeatId: state.repeatId };
    checkLiveAttempts(state);
    runtime.checkRoom();
    const { turn, model, run, ...planned } = await plan(tx, state, id);
    await admit(tx, { userId, origin: state.origin, model, ownPrompt: run !== undefined }, state.denied);
    await cancelRecovery(tx, state);

    const key = { requestKey: idempotency?.key ?? null, requestHash: idempotency?.hash ?? null };
    const attempt = { id, userId, model: model.id, ownerId: runtime.processId, ...planned, ...key };
    const row = await insertAttempt(tx, turn, attempt);
    return { stored: { ...row, events: [], calls: [] }, turn, model, run };
  }

  async function begin(): Promise<Attempt> {
    const job = await db().$transaction(store);
    if ("repeatId" in job) return toAttempt(await ownAttempt(userId, job.repeatId));
    launch(runtime, job);
    return toAttempt(job.stored);
  }

  return runtime.track(id, begin());
}

/** Takes the conversation's lock, and refuses a key that another request has used. */
export async function lockForRequest(tx: Queryable, asker: Asker, conversationId: string): Promise<AdmissionState> {
  const state = await lockConversation(tx, asker.userId, conversationId, asker.idempotency?.key);
  if (state.repeatHash === null || state.repeatHash === asker.idempotency?.hash) return state;
  throw new ApiError(422, "idempotency_key_reused", "This Idempotency-Key was used for a different request.");
}
