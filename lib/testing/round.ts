import { afterAll } from "vitest";
import type { Api } from "@/lib/config/providers";
import type { Attempt } from "@/lib/protocol/attempt";
import type { Delta } from "@/lib/protocol/events";
import { attemptOf, replayRound } from "@/lib/providers/decode/replay";
import { streamRound } from "@/lib/providers/round";
import type { Model, RoundOptions, RoundRequest, RoundResult } from "@/lib/providers/types";
import { frame } from "@/lib/wire/frame";
import { type MockProvider, startProvider } from "./provider";

export const apis = ["responses", "chat", "anthropic"] as const;

/** A mock provider that lasts as long as the test file. */
export async function providerForFile(options?: Parameters<typeof startProvider>[0]): Promise<MockProvider> {
  const provider = await startProvider(options);
  afterAll(() => provider.close());
  return provider;
}

/** Runs one round, and gives the attempt that it would make beside its raw result. */
export async function runRound(
  model: Model,
  request: Partial<RoundRequest> = {},
  options: Partial<RoundOptions> = {},
): Promise<Attempt & RoundResult> {
  const deltas: Delta[] = [];
  const result = await streamRound(
    { model, messages: [{ role: "user", text: "hi" }], tools: [], ...request },
    {
      signal: new AbortController().signal,
      ...options,
      onDelta(delta, seq) {
        deltas.push(delta);
        options.onDelta?.(delta, seq);
      },
    },
  );
  return { ...attemptOf(deltas, result), ...result };
}

/** Reads a synthetic stream without a socket. An object becomes a frame, and a string is sent as it is. */
export function readStream(api: Api, ...parts: (object | string)[]): Attempt {
  return replayRound(
    parts.flat().map((part) => Buffer.from(typeof part === "string" ? part : frame(part))),
    api,
  ).attempt;
}
