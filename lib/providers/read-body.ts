import type { ProviderConfig } from "@/lib/config/providers";
import type { BreakReason } from "@/lib/protocol/status";
import { Decoder } from "./decode/decoder";
import type { RoundOptions, RoundResult } from "./types";

/** How long a stream may stay open in silence after its finish reason. */
const graceMs = 5000;
/** How long the tail of a finished response may take, so that its connection can serve the next request. */
const drainMs = 1000;

type BodyReader = ReadableStreamDefaultReader<Uint8Array>;

/** Pushes a body through the decoder as it arrives. The SDK's own iterator ends silently when a body does. */
export async function readBody(
  response: Response,
  provider: ProviderConfig,
  options: RoundOptions,
): Promise<RoundResult> {
  const { signal } = options;
  const decoder = new Decoder(provider, {
    onNamed: options.onNamed,
    onDelta: (delta, seq) => {
      if (!signal.aborted) options.onDelta(delta, seq);
    },
  });
  const reader = (response.body ?? new Blob().stream()).getReader();
  // Why no more bytes came. Only the decoder can say that the answer is whole.
  let cause: BreakReason = "no_terminal";
  const giveUp = (reason: BreakReason): undefined => {
    cause = reason;
    cancel(reader);
  };
  const onLost = (): undefined => giveUp("connection_lost");
  const stopWatching = watchProgress(decoder, provider.idleTimeoutSeconds * 1000, () => giveUp("idle_timeout"));
  signal.addEventListener("abort", onLost);

  try {
    while (!decoder.ending && !signal.aborted) {
      const chunk = await reader.read().catch(onLost);
      if (!chunk?.value) break;
      decoder.push(chunk.value);
      if (!decoder.ending) await options.ready?.();
    }
    return decoder.close(signal.aborted ? "connection_lost" : cause);
  } finally {
    stopWatching();
    signal.removeEventListener("abort", onLost);
    if (decoder.ending && decoder.ending.kind !== "broken") void drain(reader);
    else cancel(reader);
  }
}

/** Keep-alives are no progress. A slow tick is cheaper than resetting a timer for every delta. */
function watchProgress(decoder: Decoder, idleMs: number, onIdle: () => void): () => void {
  let progress = 0;
  let progressAt = performance.now();
  const tick = (): void => {
    if (decoder.progress !== progress) [progress, progressAt] = [decoder.progress, performance.now()];
    else if (performance.now() - progressAt >= (decoder.finishing ? Math.min(graceMs, idleMs) : idleMs)) onIdle();
  };
  const timer = setInterval(tick, Math.min(1000, idleMs / 4));
  return () => clearInterval(timer);
}

async function drain(reader: BodyReader): Promise<void> {
  const timer = setTimeout(cancel, drainMs, reader).unref();
  while ((await reader.read().catch(() => undefined))?.value);
  clearTimeout(timer);
}

/** A body that has already failed rejects this. */
function cancel(reader: BodyReader): void {
  reader.cancel().catch(() => {});
}
