import { readFileSync } from "node:fs";
import { finished, type Readable } from "node:stream";
import { type Dispatcher, request } from "undici";
import type { ProviderConfig } from "@/lib/config/providers";
import { dispatcherFor } from "@/lib/proxy";
import { onread, socketsByBody } from "./socket-pausing";
import type { Transport } from "./types";

/** undici's `request` follows no redirect, so the key goes to the configured host alone. */
export function networkFor(provider: ProviderConfig): Transport {
  const options = {
    // Both default to 300 seconds, which would overrule a longer idle timeout.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: {
      onread,
      timeout: (provider.connectTimeoutSeconds ?? 10) * 1000,
      ...(provider.caFile && { ca: readFileSync(provider.caFile) }),
    },
  };
  const dispatcher = dispatcherFor(provider.baseUrl, options);
  const sockets = socketsByBody();

  return async (url, init) => {
    const sent = Buffer.from((init.body as string | undefined) ?? "");
    const { statusCode, headers, body } = await request(url, {
      dispatcher,
      method: init.method as Dispatcher.HttpMethod,
      headers: Object.fromEntries(init.headers as Headers),
      body: sent,
      signal: init.signal,
    });
    sockets.set(body, sockets.get(sent));
    // The body can fail before anybody reads it, who then finds it destroyed.
    return {
      status: statusCode,
      headers: new Headers(headers as Record<string, string>),
      body: body.on("error", () => {}),
    };
  };
}

/** Each read gives all that has arrived since the last. `Readable.toWeb` would drop that when the connection breaks. */
export function toWebStream(body: Readable): ReadableStream<Uint8Array> {
  const socket = socketsByBody().get(body);
  const chunks: Buffer[] = [];
  let end: { error?: Error | null } | undefined;
  let waiting: ReadableStreamDefaultController<Uint8Array> | undefined;

  function deliver(): void {
    const stream = waiting;
    if (!stream || (chunks.length === 0 && !end)) return;
    waiting = undefined;
    if (!end) socket?.pause();
    if (chunks.length > 0) stream.enqueue(Buffer.concat(chunks.splice(0)));
    else if (end?.error) stream.error(end.error);
    else stream.close();
  }

  body.on("data", (chunk) => {
    // One read of the socket can make many chunks, which all come before the next tick.
    if (chunks.length === 0) process.nextTick(deliver);
    chunks.push(chunk);
  });
  finished(body, (error) => {
    end = { error };
    // It may now serve another request.
    socket?.resume();
    deliver();
  });
  return new ReadableStream(
    {
      pull(stream) {
        waiting = stream;
        socket?.resume();
        deliver();
      },
      cancel() {
        waiting = undefined;
        body.destroy();
      },
    },
    { highWaterMark: 0 },
  );
}
