import type { Readable } from "node:stream";
import type { ProviderConfig } from "@/lib/config/providers";
import type { Attempt, Diagnostics } from "@/lib/protocol/attempt";
import type { Delta } from "@/lib/protocol/events";
import type { Ending } from "@/lib/protocol/status";

export type Model = {
  /** `<provider id>/<name>` */
  id: string;
  name: string;
  provider: ProviderConfig;
  /** In tokens: configured, discovered, learned from a refusal, or the default. */
  contextWindow: number;
  simulated: boolean;
};

/** A call together with its result, so that history cannot hold a dangling one. */
export type AnsweredCall = { id: string; name: string; arguments: string; result: string; isError: boolean };

export type Message =
  | { role: "user"; text: string; images?: { mediaType: string; data: Uint8Array }[] }
  | {
      role: "assistant";
      text: string;
      calls: AnsweredCall[];
      /** A round's `providerItems`. Present only when the same model wrote them. */
      providerItems?: unknown;
    };

export type ToolOffer = { name: string; description: string; parameters: Record<string, unknown> };

export type RoundRequest = {
  model: Model;
  system?: string;
  messages: Message[];
  tools: ToolOffer[];
  /** Asks for an answer in this JSON Schema. */
  schema?: Record<string, unknown>;
  /** What is guessed from a failure of this request applies in this conversation alone. */
  conversationId?: string;
  /** Read by the simulated model alone, which breaks only a first attempt. */
  attemptKind?: Attempt["kind"];
};

/** Where a body's bytes come from. While it is paused they gather, and cost nothing. */
export type Source = { pause(): void; resume(): void };

export type WireResponse = { status: number; headers: Headers; body: Readable; source?: Source };

export type RoundOptions = {
  signal: AbortSignal;
  /** Called as the bytes arrive, with clean text that is never empty. */
  onDelta: (delta: Delta, providerSeq?: number) => void;
  onAccepted?: () => void;
  onNamed?: (responseId: string) => void;
  /** Lends the body's source while it is being read. Called again with nothing, when it may serve another request. */
  onSource?: (source?: Source) => void;
  /** The request was refused, and will be sent again after the last try's wait. */
  onTries?: (tries: NonNullable<Diagnostics["tries"]>) => void;
  /** Stands between the transport and the framing, to watch or to damage the bytes. */
  intercept?: (send: () => Promise<WireResponse>) => Promise<WireResponse>;
};

/** `whole` is false when the arguments were cut or are not a JSON object. */
export type RequestedCall = { id: string; name: string; arguments: string; whole: boolean };

export type RoundResult = {
  ending: Ending;
  calls: RequestedCall[];
  /** Opaque JSON (reasoning, signatures) that must go back with the calls, to this model and no other. */
  providerItems?: unknown;
  diagnostics: Diagnostics;
};
