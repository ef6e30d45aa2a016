import type { Readable } from "node:stream";
import type { ProviderConfig } from "@/lib/config/providers";
import type { Attempt, Diagnostics, Effort, Source } from "@/lib/protocol/attempt";
import type { Delta } from "@/lib/protocol/events";
import type { Ending } from "@/lib/protocol/status";

export type Model = {
  /** `<provider id>/<name>` */
  id: string;
  name: string;
  provider: ProviderConfig;
  label?: string;
  description?: string;
  /** In tokens: configured, discovered, learned from an error, or the default. */
  contextWindow: number;
  /** The operator's limit on one answer. */
  maxOutputTokens?: number;
  /** The highest limit that its provider accepts. */
  longestAnswer?: number;
  /** Whether it takes these. Where nobody has said, they are sent, and a refusal is learned from. */
  tools?: boolean;
  images?: boolean;
  reasoning?: boolean;
  /** It shows its reasoning only when asked for a summary. */
  summaries?: boolean;
  extraBody?: Record<string, unknown>;
  isOllama?: boolean;
  /** The instructions that were built into it, for when the team and the person have none. */
  ownInstructions?: string;
  simulated: boolean;
  /** Takes the network's place for one round, or stands in front of it. */
  transport?: (request: RoundRequest, network: Transport) => Transport;
};

/** A call together with its result, so that history cannot hold a dangling one. */
export type AnsweredCall = { id: string; name: string; arguments: string; result: string; isError: boolean };

export type Image = { mediaType: string; data: Uint8Array };

export type Message =
  | { role: "user"; text: string; images?: Image[] }
  | {
      role: "assistant";
      text: string;
      calls: AnsweredCall[];
      /** A round's `providerItems`. Present only when the same model wrote them. */
      providerItems?: unknown;
    };

export type ToolOffer = { name: string; description: string; parameters: Record<string, unknown>; strict?: true };

export type RoundRequest = {
  model: Model;
  system?: string;
  messages: Message[];
  tools: ToolOffer[];
  /** Asks for an answer in this JSON Schema. */
  schema?: Record<string, unknown>;
  /** It asks for the rest of an answer. */
  continues?: boolean;
  effort?: Effort;
  temperature?: number;
  /** Asks for summaries of the reasoning. */
  summaries?: boolean;
  /** Every assistant message must carry `reasoning_content`, if only an empty one. */
  echoesReasoning?: boolean;
  /** For another program's request: its own fields, in the dialect's terms. Nothing is then added, or left out. */
  verbatim?: Record<string, unknown>;
  /** What the round is part of. A title's has none. */
  attempt?: { kind: Attempt["kind"]; conversationId: string };
};

export type WireResponse = { status: number; headers: Headers; body: Readable };

/** Carries a request that the SDK has built. */
export type Transport = (url: string, init: RequestInit) => Promise<WireResponse>;

export type RoundOptions = {
  signal: AbortSignal;
  /** Called as the bytes arrive, with clean text that is never empty. */
  onDelta: (delta: Delta, providerSeq?: number) => void;
  onAccepted?: () => void;
  onNamed?: (responseId: string) => void;
  /** Backpressure: no more of the body is read until this resolves. */
  ready?: () => Promise<void> | undefined;
  /** The request failed, and will be sent again after the last try's wait. */
  onTries?: (tries: NonNullable<Diagnostics["tries"]>) => void;
};

/** `whole` is false when the arguments were cut or are not a JSON object. */
export type RequestedCall = { id: string; name: string; arguments: string; whole: boolean };

export type Citation = Extract<Source, { type: "url" }>;

export type RoundResult = {
  ending: Ending;
  calls: RequestedCall[];
  citations?: Citation[];
  /** Opaque JSON (reasoning, signatures) that must go back with the calls, to this model and no other. */
  providerItems?: unknown;
  diagnostics: Diagnostics;
};
