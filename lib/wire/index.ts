import type { Api } from "@/lib/config/providers";
import { anthropicWriter } from "./anthropic";
import { chatWriter } from "./chat";
import { responsesWriter } from "./responses";

export type WireEnding = "completed" | "limit" | "filter" | "error" | "unknown";

/** Writes one response as a provider would. Each method returns whole SSE frames. */
export type Writer = {
  start(): string[];
  text(delta: string): string[];
  reasoning(delta: string): string[];
  refusal(delta: string): string[];
  call(id: string, name: string, json: string): string[];
  /** An output item that a chat cannot show. */
  unsupported(): string[];
  end(ending: WireEnding, outputTokens?: number): string[];
};

/** Faults strike only frames that `frame-roles.ts` knows, so a dialect that it does not know needs no writer. */
const writers: Partial<Record<Api, typeof responsesWriter>> = {
  responses: responsesWriter,
  anthropic: anthropicWriter,
};

/** `seq` is the first event's number, where the dialect numbers them. */
export function createWriter(api: Api, id: string, seq = 0): Writer {
  return (writers[api] ?? chatWriter)(id, seq);
}
