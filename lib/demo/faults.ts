import { Readable } from "node:stream";
import { setImmediate as nextTick } from "node:timers/promises";
import type { WireResponse } from "@/lib/providers/types";
import { createWriter } from "@/lib/wire";
import type { Details, Writer } from "@/lib/wire/writer";
import { type Seen, seenFrames } from "./frame-roles";
import type { Fault } from "./scenario";

export const refusal = "I can't help with that request.";
const rateLimited = JSON.stringify({
  error: { code: "rate_limit_exceeded", message: "Rate limit reached (simulated)." },
});

/** Endings that the provider itself announces, written in its own dialect. */
export const announced: Partial<Record<Fault["kind"], (writer: Writer, details?: Details) => string[]>> = {
  output_limit: (writer, details) => writer.end("limit", details),
  content_filter: (writer, details) => writer.end("filter", details),
  provider_error: (writer) => writer.end("error"),
  unknown_terminal: (writer, details) => writer.end("unknown", details),
  early_completion: (writer, details) => writer.end("completed", details),
  refusal: (writer, details) => [...writer.refusal(refusal), ...writer.end("completed", details)],
  unsupported_item: (writer, details) => [...writer.unsupported(), ...writer.end("completed", details)],
};

/** Called at the moment of the fault, which waits for it. A `hiccup` is that wait, and nothing else. */
type OnStrike = () => Promise<void>;

/** Stands in front of a transport, to watch or to damage its bytes. */
export type Intercept = (send: () => Promise<WireResponse>) => Promise<WireResponse>;

/** Lays a fault over one round of any provider, in any dialect. Make a new one for each round. */
export function withFault(fault: Fault, onStrike?: OnStrike): Intercept {
  let tries = 0;
  return async (send) => {
    if (fault.kind === "no_connection" || (fault.kind === "rate_limit" && tries++ === 0)) {
      await onStrike?.();
      if (fault.kind === "no_connection") throw reset();
      return {
        status: 429,
        headers: new Headers({ "retry-after": "1" }),
        body: Readable.from([Buffer.from(rateLimited)]),
      };
    }
    const response = await send();
    if (response.status >= 300 || fault.kind === "rate_limit") return response;
    const body = streamOf((closed) => damage(seenFrames(response.body), fault, closed, onStrike), response.body);
    return { ...response, body };
  };
}

/** A byte stream whose `destroy` takes effect at once, even while its source is waiting. */
export function streamOf(
  source: (closed: AbortSignal) => AsyncIterable<string | Buffer>,
  upstream?: Readable,
): Readable {
  const closed = new AbortController();
  const chunks = source(closed.signal)[Symbol.asyncIterator]();
  return new Readable({
    highWaterMark: 0,
    read() {
      chunks.next().then(
        ({ done, value }) => this.push(done ? null : value),
        (error) => this.destroy(error),
      );
    },
    destroy(error, callback) {
      closed.abort();
      upstream?.destroy();
      callback(error);
    },
  }).on("error", () => {});
}

async function* damage(
  frames: AsyncIterable<Seen>,
  fault: Fault,
  closed: AbortSignal,
  onStrike?: OnStrike,
): AsyncGenerator<string | Buffer> {
  const { kind, position } = fault;
  let deltas = 0;
  let struck = false;
  for await (const seen of frames) {
    const reached = position === undefined ? seen.role === "terminal" : seen.role === "delta" && deltas++ === position;
    const due: boolean = !struck && canStrike(kind, seen, reached);
    if (due) await onStrike?.();
    if (kind === "split_characters") yield* splitCharacters(seen.text);
    else if (!due || kind === "hiccup") yield seen.text;
    else if (kind === "repeated_delta") yield* [seen.text, seen.text];
    else if (kind === "foreign_terminal") yield seen.text.replaceAll(seen.id, "resp_of_another_request");
    else if (kind === "reset_after_terminal") yield seen.text;
    else if (kind !== "missing_delta") return yield* breakOff(kind, seen, closed);
    struck ||= due;
  }
  if (struck && kind === "reset_after_terminal") throw reset();
}

/** Where there is no such frame, as in an answer that is too short, the fault does not strike at all. */
function canStrike(kind: Fault["kind"], { text, id }: Seen, reached: boolean): boolean {
  if (kind === "split_characters") return /\P{ASCII}/u.test(text);
  return reached && (kind !== "foreign_terminal" || text.includes(id));
}

async function* breakOff(kind: Fault["kind"], seen: Seen, closed: AbortSignal): AsyncGenerator<string> {
  const write = announced[kind];
  if (write) yield* write(createWriter(seen.api, seen.id, { seq: seen.seq ?? 0 }));
  else if (kind === "cut_inside_frame") yield seen.text.slice(0, -1);
  else if (kind === "bad_json") yield `${seen.text.trimEnd().slice(0, -8)}\n\n`;
  else if (kind === "stall") {
    yield ": keep-alive\n\n";
    await new Promise((resolve) => closed.addEventListener("abort", resolve));
  } else if (kind === "reset") {
    // Lets readers take what was sent before the stream is torn down.
    await nextTick();
    throw reset();
  }
}

/** Ends a chunk after the first byte of every character that has several. */
function* splitCharacters(text: string): Generator<Buffer> {
  const bytes = Buffer.from(text);
  let start = 0;
  for (const [index, byte] of bytes.entries()) {
    if (byte < 0xc0) continue;
    yield bytes.subarray(start, index + 1);
    start = index + 1;
  }
  yield bytes.subarray(start);
}

function reset(): Error {
  return Object.assign(new Error("The connection was reset (simulated)."), { code: "ECONNRESET" });
}
