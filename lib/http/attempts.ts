import { hash } from "node:crypto";
import { stringify as canonical } from "safe-stable-stringify";
import { z } from "zod";
import type { Asker } from "@/lib/attempts/begin";
import type { Runtime } from "@/lib/attempts/runtime";
import { config } from "@/lib/config";
import { type Attempt, attemptSchema, effortSchema } from "@/lib/protocol/attempt";
import type { QueuedMessage } from "@/lib/protocol/conversation";
import { ApiError } from "@/lib/protocol/error";
import { SseSink, streamHeaders } from "@/lib/stream/sse";
import { validate } from "./body";
import type { Call } from "./route";

export const attemptOptions = z.strictObject({
  model: z.string().max(300).optional(),
  effort: effortSchema
    .nullable()
    .optional()
    .describe("How hard the model thinks. Retry and Continue keep the earlier choice. Null leaves it to the preset."),
  recover: z
    .boolean()
    .optional()
    .describe("Have the server finish the answer if it breaks. Retry and Continue keep the earlier choice."),
});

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

/** Answers with the attempt, with its stream if that is what the caller accepts, or with the message that was queued. */
export async function createAttempt(
  call: Call,
  create: (asker: Asker) => Promise<Attempt | QueuedMessage>,
): Promise<Attempt | Response> {
  const { request, runtime, user, body } = call;
  const wantsStream = request.headers.get("accept")?.includes("text/event-stream");
  if (wantsStream) checkRoomForStream(runtime);
  const key = idempotencyKey(request);
  const idempotency = key ? { key, hash: hash("sha256", canonical([new URL(request.url).pathname, body])) } : undefined;
  const created = await create({ userId: user.id, idempotency });
  if ("held" in created) return Response.json(created, { status: 202 });
  return wantsStream ? eventStream(call, created.id, 0, 201) : created;
}

export function checkRoomForStream({ hub }: Runtime): void {
  if (hub.subscriptions.size >= config().settings.HOLDFAST_MAX_STREAMS) {
    throw new ApiError(503, "too_many_streams", "This server has too many open streams. Try again shortly.", 2);
  }
}

export async function eventStream(
  { request, runtime, user }: Call,
  id: string,
  after: number,
  status = 200,
): Promise<Response> {
  const sink = new SseSink(request.signal);
  await runtime.hub.subscribe(user.id, id, after, sink);
  return new Response(sink.body, { status, headers: { ...streamHeaders, "X-Attempt-Id": id } });
}
