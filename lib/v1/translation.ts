import type { Attempt, Source } from "@/lib/protocol/attempt";
import { ApiError } from "@/lib/protocol/error";
import type { AttemptEvent, Delta } from "@/lib/protocol/events";
import { isFinal } from "@/lib/protocol/status";
import { createWriter } from "@/lib/wire";
import { frame } from "@/lib/wire/frame";
import type { Writer } from "@/lib/wire/writer";
import type { Ask } from "./ask";
import { endingOf, type Final, toWireError } from "./errors";
import { callIdOf } from "./history";
import { piecesOf } from "./records";

const fields = { "reasoning.delta": "reasoning", "text.delta": "text", "refusal.delta": "refusal" } as const;

/** `after` is the number of the last event that the caller has. */
export type Wanted = Pick<Ask, "api" | "withUsage"> & { after?: number };

export const cutOff = new ApiError(503, "stream_closed", "The server closed this connection before the answer's end.");

/** Turns an attempt's events, from its first, into OpenAI's. The same attempt always gives the same frames. */
export class Translation {
  readonly writer: Writer;
  readonly greeting: string;
  readonly firstDelta: Promise<void>;
  ended = false;
  /** Why the answer is not to be taken as one. */
  error?: ApiError;
  /** How many deltas have been written. */
  deltas = 0;

  #written = { reasoning: 0, text: 0, refusal: 0 };
  #sources: Source[] = [];
  #frames = 0;
  #onDelta?: () => void;

  constructor(
    { id, model, createdAt }: Attempt,
    private readonly wanted: Wanted,
  ) {
    this.writer = createWriter(wanted.api, id, { model, created: Math.floor(Date.parse(createdAt) / 1000) });
    this.greeting = this.#unseen(this.writer.start());
    this.firstDelta = new Promise((resolve) => {
      this.#onDelta = resolve;
    });
  }

  readonly encode = (event: AttemptEvent): string => this.#unseen(this.#translate(event));

  /** For a stream that closes early. It takes no number of its own, so that the caller can still resume. */
  readonly farewell = (): string => {
    if (this.ended) return "";
    const last = Math.max(this.#frames - 1, this.wanted.after ?? 0);
    return frame({ type: "error", sequence_number: last, error: toWireError(cutOff) }, "error");
  };

  /** Leaves out the frames that the caller has already. */
  #unseen(frames: string[]): string {
    const known = (this.wanted.after ?? -1) + 1 - this.#frames;
    this.#frames += frames.length;
    return frames.slice(Math.max(0, known)).join("");
  }

  #translate(event: AttemptEvent): string[] {
    if ("delta" in event) return this.#say(event.type, event.delta);
    if (event.type === "attempt.sources") this.#sources = event.sources;
    if (event.type === "attempt.end") return this.#end({ ...event, sources: this.#sources });
    if (event.type !== "snapshot") return [];
    return [...this.#catchUp(event.attempt), ...(isFinal(event.attempt.status) ? this.#end(event.attempt) : [])];
  }

  #say(type: Delta["type"], delta: string): string[] {
    if (this.deltas++ === 0) this.#onDelta?.();
    this.#written[fields[type]] += delta.length;
    return this.writer[fields[type]](delta);
  }

  /** Writes what has been missed: in its first pieces if those were kept, and otherwise all at once. */
  #catchUp(attempt: Attempt): string[] {
    const rest = (Object.keys(fields) as Delta["type"][]).map((type) => [type, Infinity] as const);
    return [...piecesOf(attempt).slice(this.deltas), ...rest].flatMap(([type, length]) => {
      const from = this.#written[fields[type]];
      const delta = attempt[fields[type]].slice(from, from + length);
      return delta ? this.#say(type, delta) : [];
    });
  }

  #end(attempt: Final & Pick<Attempt, "toolCalls" | "sources">): string[] {
    const { writer } = this;
    const ending = endingOf(attempt);
    const counted = attempt.diagnostics.usage;
    const usage = this.wanted.withUsage && !counted?.estimated ? counted : undefined;
    this.ended = true;
    if (typeof ending !== "string") {
      this.error = ending;
      return writer.end("error", { usage, error: toWireError(ending) });
    }
    const calls = ending === "completed" ? attempt.toolCalls : [];
    return [
      ...attempt.sources.flatMap((source) => (source.type === "url" ? writer.cite(source) : [])),
      ...calls.flatMap((call) => writer.call(callIdOf(call.id), call.name, call.arguments)),
      ...writer.end(ending, { usage }),
    ];
  }
}
