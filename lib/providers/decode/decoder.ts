import type { ProviderConfig } from "@/lib/config/providers";
import { parseLosslessly } from "@/lib/json/exact";
import { isObject } from "@/lib/json/parse";
import type { BreakReason, Ending } from "@/lib/protocol/status";
import type { Dialect, Reader } from "../dialect";
import { dialects } from "../dialects";
import type { RoundOptions, RoundResult } from "../types";
import { createFramer, type Frame, maxFrameSize } from "./frames";
import { Output } from "./output";

type Listener = Pick<RoundOptions, "onDelta" | "onNamed"> & { onFrame?: (frame: Frame) => void };

/** Bytes in, deltas and an ending out, with no I/O and no clock. Nothing is read after the ending. */
export class Decoder {
  ending: Ending | undefined;
  private readonly output: Output;
  private readonly dialect: Dialect;
  private readonly reader: Reader;
  private readonly feed: (bytes: Uint8Array) => void;
  /** The body so far, until a frame proves that it is a stream. */
  private unframed: Uint8Array[] | undefined = [];
  private unframedSize = 0;
  private delivering = false;

  constructor(provider: Pick<ProviderConfig, "api" | "trustDone">, listener: Listener) {
    this.output = new Output({
      onNamed: listener.onNamed,
      onDelta: (delta, seq) => {
        this.delivering = true;
        listener.onDelta(delta, seq);
        this.delivering = false;
      },
    });
    this.dialect = dialects[provider.api];
    this.reader = this.dialect.reader(this.output, provider);
    this.feed = createFramer(
      (frame) => {
        listener.onFrame?.(frame);
        this.frame(frame);
      },
      () => this.malformed(`A frame was longer than ${maxFrameSize} characters.`),
    );
  }

  /** Changes whenever the model gets further, and never for a keep-alive. */
  get progress(): number {
    return this.output.size;
  }

  /** The provider has said how the answer ended, though more may follow. */
  get finishing(): boolean {
    const ending = this.reader.ending(false);
    return ending !== undefined && ending.kind !== "broken";
  }

  push(bytes: Uint8Array): void {
    this.feed(bytes);
    if (!this.unframed || this.unframedSize > maxFrameSize) return;
    this.unframed.push(bytes);
    this.unframedSize += bytes.length;
  }

  /** `cause` says why no more bytes are coming. It is the reason only if the provider has given no better one. */
  close(cause: BreakReason): RoundResult {
    if (this.unframed && !this.ending) this.guard(() => this.readUnframed());
    const ending = this.ending ?? this.reader.ending(false) ?? { kind: "broken", reason: cause };
    this.ending = ending;
    this.output.flush();
    const calls = this.output.calls(ending.kind === "completed");
    const goesOn = ending.kind === "completed" && calls.length > 0;
    const { diagnostics } = this.output;
    const citations = [...this.output.citations.values()];
    return {
      ending,
      calls,
      diagnostics,
      ...(citations.length > 0 && { citations }),
      ...(goesOn && { providerItems: this.reader.providerItems() }),
    };
  }

  private frame({ event, data }: Frame): void {
    this.unframed = undefined;
    if (this.ending) return;
    const json = parseEvent(data);
    if (event === "error") this.guard(() => this.event(isObject(json) && json.error ? json : { error: json ?? data }));
    else if (isObject(json)) this.guard(() => this.event(json));
    else if (data.trim() === "[DONE]") this.ending = this.reader.ending(true) ?? this.unconfirmed();
    else if (json !== undefined || data.trim() === "" || event === "ping") this.output.skip();
    else this.malformed("A frame was not valid JSON.");
  }

  /** The server has said that it has no more to send, but not that the answer is whole. */
  private unconfirmed(): Ending {
    this.output.terminal("[DONE]");
    return { kind: "broken", reason: "no_terminal" };
  }

  private event(event: object): void {
    const ending = this.ending ?? this.reader.event(event);
    this.ending = this.output.tooLarge ? { kind: "broken", reason: "output_too_large" } : ending;
  }

  /** A 200 without frames: one whole answer, an error, or a page from something that is not a model API. */
  private readUnframed(): void {
    const text = new TextDecoder().decode(Buffer.concat(this.unframed ?? [])).trim();
    const json = parseEvent(text);
    if (isObject(json) && this.dialect.recognises(json)) {
      for (const event of this.dialect.unstream(json)) this.event(event);
      this.ending ??= this.reader.ending(true) ?? this.unconfirmed();
    } else if (json !== undefined) {
      this.ending = this.output.fail(json);
      this.output.diagnostics.problem ??= "wrong_base_url";
    } else if (text.startsWith("<")) {
      this.malformed("The server answered with a web page.");
      this.output.diagnostics.problem = "wrong_base_url";
    }
  }

  private guard(read: () => void): void {
    try {
      read();
    } catch (error) {
      // A fault in our own listener must not be blamed on the provider.
      if (this.delivering) throw error;
      this.malformed("An event did not have the shape that its type promises.");
    }
  }

  private malformed(message: string): void {
    if (this.ending) return;
    this.ending = { kind: "broken", reason: "parse_error" };
    this.output.diagnostics.message = message;
  }
}

/** Some servers send a call's arguments as an object, not as text, and `JSON.parse` would round its numbers. */
const argumentsAsObject = /"(input|arguments)"\s*:\s*\{\s*"/;

function parseEvent(text: string): unknown {
  try {
    return argumentsAsObject.test(text) ? parseLosslessly(text) : JSON.parse(text);
  } catch {
    return undefined;
  }
}
