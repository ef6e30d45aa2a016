import { readFileSync } from "node:fs";
import { finished, type Readable } from "node:stream";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import type { ProviderConfig } from "@/lib/config/providers";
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
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(provider.baseUrl).hostname);
  const dispatcher = loopback ? new Agent(options) : new EnvHttpProxyAgent({ ...options, proxyTunnel: false });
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
  let wake = (): void => {};
  body.on("data", (chunk) => {
    chunks.push(chunk);
    wake();
  });
  finished(body, (error) => {
    end = { error };
    // It may now serve another request.
    socket?.resume();
    wake();
  });

  async function pull(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    if (chunks.length === 0 && !end) {
      socket?.resume();
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      if (!end) socket?.pause();
    }
    if (chunks.length > 0) stream.enqueue(Buffer.concat(chunks.splice(0)));
    else if (end?.error) stream.error(end.error);
    else stream.close();
  }
  return new ReadableStream({ pull, cancel: () => void body.destroy() }, { highWaterMark: 0 });
}
