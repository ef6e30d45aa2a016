import { finished, type Readable } from "node:stream";
import type { ProviderConfig } from "@/lib/config/providers";
import type { BreakReason } from "@/lib/protocol/status";
import { Decoder } from "./decode";
import type { RoundOptions, RoundResult } from "./types";

/** How long a stream may stay open in silence after its finish reason. */
const graceMs = 5000;
/** How long the tail of a finished response may take, so that its connection can serve the next request. */
const drainMs = 1000;

/** Pushes a body through the decoder as it arrives, and decides when no more is coming. */
export function readBody(body: Readable, provider: ProviderConfig, options: RoundOptions): Promise<RoundResult> {
  const { signal } = options;
  const idleMs = provider.idleTimeoutSeconds * 1000;
  const decoder = new Decoder(provider, {
    onNamed: options.onNamed,
    onDelta: (delta, seq) => {
      if (!signal.aborted) options.onDelta(delta, seq);
    },
  });

  return new Promise((resolve, reject) => {
    let open = true;
    let progress = 0;
    let progressAt = performance.now();
    // A slow tick that compares times is cheaper than resetting a timer for every delta.
    const watch = setInterval(
      () => {
        const patience = decoder.finishing ? Math.min(graceMs, idleMs) : idleMs;
        if (performance.now() - progressAt >= patience) close("idle_timeout");
      },
      Math.min(1000, idleMs / 4),
    );

    function onData(bytes: Uint8Array): void {
      try {
        decoder.push(bytes);
      } catch (error) {
        release(false);
        reject(error);
      }
      if (decoder.ending) close("no_terminal");
      if (decoder.progress === progress) return;
      progress = decoder.progress;
      progressAt = performance.now();
    }

    function onAbort(): void {
      close("connection_lost");
    }

    function close(cause: BreakReason): void {
      if (!open) return;
      release(!signal.aborted && decoder.ending !== undefined && decoder.ending.kind !== "broken");
      try {
        resolve(decoder.close(cause));
      } catch (error) {
        reject(error);
      }
    }

    function release(drain: boolean): void {
      open = false;
      clearInterval(watch);
      signal.removeEventListener("abort", onAbort);
      body.off("data", onData);
      if (drain) setTimeout(() => body.destroy(), drainMs).unref();
      else body.destroy();
    }

    finished(body, (error) => close(error ? "connection_lost" : "no_terminal"));
    body.on("data", onData);
    signal.addEventListener("abort", onAbort);
    if (signal.aborted) onAbort();
  });
}
