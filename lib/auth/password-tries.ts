import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { ApiError } from "@/lib/protocol/error";
import { hashOf } from "./token";

type Limit = { key: string; tries: number; minutes: number };

const familiarMs = 30 * 86_400_000;

const queues = once("passwordQueues", () => new Map<string, Promise<unknown>>());

/**
 * Runs `check` unless there have been too many wrong passwords. Right ones are never counted, so any number of people
 * can share an address. Tries at one account take turns, or simultaneous right ones would look like guesses.
 */
export function limitTries(email: string, address: string, check: () => Promise<Response>): Promise<Response> {
  const run = (): Promise<Response> => tryWithinLimits(email, address, check);
  const turn = (queues().get(email) ?? Promise.resolve()).then(run, run);
  queues().set(email, turn);
  return turn.finally(() => queues().get(email) === turn && queues().delete(email));
}

async function tryWithinLimits(email: string, address: string, check: () => Promise<Response>): Promise<Response> {
  const limits: Limit[] = [{ key: hashOf(`pair ${address} ${email}`), tries: 10, minutes: 5 }];
  // Where a person has signed in before, the guesses of others do not keep them out.
  const familiar = hashOf(`familiar ${address} ${email}`);
  if (!(await db().passwordTries.findFirst({ where: { key: familiar, resetsAt: { gt: new Date() } } }))) {
    limits.push({ key: hashOf(`address ${address}`), tries: 300, minutes: 5 });
    limits.push({ key: hashOf(`account ${email}`), tries: 50, minutes: 15 });
  }
  // Counted before the check and given back after it, so that tries on other replicas see each other.
  for (const limit of limits) await count(limit);
  const counted = { key: { in: limits.map(({ key }) => key) }, count: { gt: 0 } };
  const giveBack = (): Promise<unknown> =>
    db().passwordTries.updateMany({ where: counted, data: { count: { decrement: 1 } } });
  const response = await check().catch(async (error) => {
    await giveBack();
    throw error;
  });
  if (!response.ok) return response;

  await giveBack();
  const known = { key: familiar, count: 0, resetsAt: new Date(Date.now() + familiarMs) };
  await db().passwordTries.upsert({ where: { key: familiar }, create: known, update: known });
  return response;
}

async function count({ key, tries, minutes }: Limit): Promise<void> {
  const [row] = await db().$queryRaw<[{ count: number; seconds: number }]>`
    INSERT INTO "PasswordTries" AS t
    VALUES (${key}, 1, timezone('UTC', now()) + make_interval(mins => ${minutes}::int))
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN t."resetsAt" > timezone('UTC', now()) THEN t.count + 1 ELSE 1 END,
      "resetsAt" = CASE WHEN t."resetsAt" > timezone('UTC', now()) THEN t."resetsAt" ELSE excluded."resetsAt" END
    RETURNING count, ceil(extract(epoch FROM "resetsAt" - timezone('UTC', now())))::int AS seconds`;
  if (row.count <= tries) return;
  const wait = `Try again in ${Math.ceil(row.seconds / 60)} min.`;
  throw new ApiError(429, "too_many_tries", `There have been too many wrong passwords. ${wait}`, row.seconds);
}
