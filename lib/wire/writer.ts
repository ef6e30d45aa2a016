import type { Diagnostics } from "@/lib/protocol/attempt";
import type { Citation } from "@/lib/providers/types";

export type WireEnding = "completed" | "limit" | "filter" | "error" | "unknown";
export type WireError = { type: string; code: string; message: string; param?: string | null };

/** What a response says of itself. Only some dialects tell their first event's number, or the input's size at the start. */
export type Heading = { id: string; model: string; created: number; seq: number; inputTokens?: number };

export type Details = { usage?: Diagnostics["usage"]; error?: WireError };

/** Writes one response as a provider would. Each method but the last returns whole SSE frames. */
export type Writer = {
  start(): string[];
  text(delta: string): string[];
  reasoning(delta: string): string[];
  refusal(delta: string): string[];
  cite(source: Citation): string[];
  call(id: string, name: string, json: string): string[];
  /** An output item that a chat cannot show. */
  unsupported(): string[];
  end(ending: WireEnding, details?: Details): string[];
  /** All that has been written, as the body for a request that is not streamed. */
  whole(): object;
};
