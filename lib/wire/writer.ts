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
