import { hash } from "node:crypto";
import { stringify as canonical } from "safe-stable-stringify";
import { z } from "zod";
import type { RequestKey } from "@/lib/attempts/begin";
import { checkRoomForStream, watchAttempt } from "@/lib/attempts/watch";
import { type Attempt, attemptSchema } from "@/lib/protocol/attempt";
import { validate } from "./body";
import type { Call } from "./route";

export const modelChoice = z.strictObject({ model: z.string().max(300).optional() });

/** What the three calls that create an attempt have in common. */
export const createsAttempt = {
  status: 201,
  answer: attemptSchema,
  produces: ["text/event-stream"],
  headers: { "Idempotency-Key": "A repeat of the request gives the same attempt." },
};

const keyHeader = z.object({ "Idempotency-Key": z.string().min(1).max(255).nullable() });

export function idempotencyKey({ headers }: Request): string | null {
  return validate(keyHeader, { "Idempotency-Key": headers.get("idempotency-key") })["Idempotency-Key"];
}

/** Answers a call that creates an attempt: with the attempt, or with its stream if that is what the caller accepts. */
export async function createAttempt(
  { request, user, body }: Call,
  create: (asker: { userId: string; requestKey?: RequestKey }) => Promise<Attempt>,
): Promise<Attempt | Response> {
  const wantsStream = request.headers.get("accept")?.includes("text/event-stream");
  if (wantsStream) checkRoomForStream();
  const key = idempotencyKey(request);
  const requestKey = key ? { key, hash: hash("sha256", canonical([new URL(request.url).pathname, body])) } : undefined;
  const attempt = await create({ userId: user.id, requestKey });
  return wantsStream ? eventStream(user.id, attempt.id, 0, 201) : attempt;
}

export async function eventStream(userId: string, id: string, after: number, status = 200): Promise<Response> {
  return new Response(await watchAttempt(userId, id, after), {
    status,
    headers: {
      "Content-Type": "text/event-stream; charset=utf-8",
      // These two keep proxies from holding deltas back to compress or to buffer them.
      "Cache-Control": "no-cache, no-store, no-transform",
      "X-Accel-Buffering": "no",
      "X-Attempt-Id": id,
    },
  });
}
