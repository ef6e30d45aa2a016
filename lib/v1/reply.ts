import { addAbortListener } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { stopAttempt } from "@/lib/attempts/commands";
import { checkRoomForStream, idempotencyKey } from "@/lib/http/attempts";
import { type Call, errorResponse } from "@/lib/http/route";
import type { Attempt } from "@/lib/protocol/attempt";
import { snapshotOf } from "@/lib/protocol/events";
import { SseSink, streamHeaders } from "@/lib/stream/sse";
import type { Sink } from "@/lib/stream/subscription";
import { logError } from "@/lib/telemetry/logger";
import type { Ask } from "./ask";
import { beginResponse } from "./begin";
import { toWireError } from "./errors";
import { cutOff, Translation } from "./translation";

/** How long a stream's headers wait for the first delta, so that a provider's refusal can be an HTTP status. */
const headersWaitMs = 10_000;

export async function respond(call: Call<Ask>): Promise<Response> {
  const { request, runtime, user, body: ask } = call;
  checkRoomForStream(runtime);
  const attempt = await beginResponse(call);
  if (ask.background) return readResponse(call, attempt, ask);

  const translation = new Translation(attempt, ask);
  const stream = ask.stream ? new SseSink(request.signal, translation) : undefined;
  const sink = stream ?? silentSink(request.signal, translation);
  const closed = new Promise((resolve) => addAbortListener(sink.closed, resolve));
  // Without a key, nobody could come back for the rest.
  if (!idempotencyKey(request)) {
    closed
      .then(() => (translation.ended ? undefined : stopAttempt(runtime, user.id, attempt.id)))
      .catch((error) => logError("an attempt that its caller left could not be stopped", error));
  }
  // If this fails, it closes the sink.
  await runtime.hub.subscribe(user.id, attempt.id, 0, sink).catch(() => {});
  await Promise.race(stream ? [closed, translation.firstDelta, sleep(headersWaitMs, null, { ref: false })] : [closed]);

  const headers = { "X-Request-Id": attempt.id };
  const error = translation.ended ? translation.error : sink.closed.aborted && cutOff;
  if (stream && !(error && translation.deltas === 0))
    return new Response(stream.body, { headers: { ...streamHeaders, ...headers } });
  if (!error) return Response.json(translation.writer.whole(), { headers });

  const partial = translation.deltas > 0 ? translation.writer.whole() : undefined;
  const response = errorResponse(error, () => ({ error: { ...toWireError(error), partial } }));
  // We have made our own tries, and an SDK's would multiply them.
  for (const [name, value] of Object.entries({ ...headers, "X-Should-Retry": "false" }))
    response.headers.set(name, value);
  return response;
}

/** A background response as it stands, or as a stream from just after the event numbered `after`. */
export async function readResponse(
  { request, runtime, user }: Pick<Call, "request" | "runtime" | "user">,
  attempt: Attempt,
  { stream, after }: { stream: boolean; after?: number },
): Promise<Response> {
  const translation = new Translation(attempt, { api: "responses", withUsage: true, after });
  if (!stream) {
    translation.encode(snapshotOf(attempt));
    return Response.json(
      { ...translation.writer.whole(), background: true },
      { headers: { "Cache-Control": "no-store" } },
    );
  }
  checkRoomForStream(runtime);
  const sink = new SseSink(request.signal, translation);
  await runtime.hub.subscribe(user.id, attempt.id, 0, sink);
  return new Response(sink.body, { headers: streamHeaders });
}

/** Feeds the translation and sends nothing, for an answer that is wanted in one piece. */
function silentSink(callerLeft: AbortSignal, translation: Translation): Sink {
  const closing = new AbortController();
  const close = (): void => closing.abort();
  addAbortListener(callerLeft, close);
  return { send: (events) => events.forEach(translation.encode), close, closed: closing.signal };
}
