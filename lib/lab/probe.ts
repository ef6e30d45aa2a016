import { finished } from "node:stream/promises";
import type { ProviderConfig } from "@/lib/config/providers";
import { isObject, tryParseJson } from "@/lib/json/parse";
import { truncate } from "@/lib/protocol/text";
import { Decoder } from "@/lib/providers/decode/decoder";
import type { WireResponse } from "@/lib/providers/types";
import type { Step, Wire } from "./schemas";
import { piecesOf } from "./typical-client";

/** A real model's answer can be long, and the record is stored whole each time that it changes. */
const maxSteps = 600;

export function textIn(data: string): string {
  const json = tryParseJson(data);
  return isObject(json) ? piecesOf(json).text : "";
}

/** Watches the damaged wire, in its three layers, through a decoder of its own that is the same as the runner's. */
export class Probe {
  /** The text of each frame that got through, which for most is none. */
  readonly delivered: string[] = [];
  /** Holdfast has let go of this wire, so nothing on it is used any more. */
  unheard = false;

  constructor(
    private readonly wire: Wire,
    private readonly provider: ProviderConfig,
  ) {}

  markFault(): void {
    this.wire.faultAt ??= this.wire.steps.length;
  }

  noConnection(): void {
    this.wire.endings = {
      bytes: "No connection",
      frames: `${this.delivered.length} whole`,
      events: "No terminal event",
    };
  }

  /** Resolves when the body has ended, in whatever way. */
  async watch({ status, body }: WireResponse): Promise<void> {
    const { wire } = this;
    wire.endings = null;
    let step: Step;
    let tail = "";
    const decoder = new Decoder(this.provider, {
      onFrame: ({ event, data }) => {
        this.delivered.push(textIn(data));
        Object.assign(step, { frame: event ?? "data", event: decoder.ending ? "ignored" : "other" });
      },
      onDelta: ({ type }) => {
        if (type !== "reasoning.delta") step.event = "text";
      },
    });

    body.on("data", (chunk: Buffer) => {
      step = { bytes: chunk.length, sample: truncate(chunk.toString(), 240), frame: null, event: null };
      tail = (tail + chunk.toString("latin1")).slice(-2);
      const before = decoder.ending;
      decoder.push(chunk);
      if (!before && decoder.ending) step.event = decoder.ending.kind === "broken" ? "rejected" : "end";
      if (this.unheard) step.event = "ignored";
      if (wire.steps.length < maxSteps) wire.steps.push(step);
    });

    const bytes = await finished(body).then(
      () => (status < 300 ? "Closed" : `HTTP ${status}`),
      (error) =>
        error.name === "TimeoutError" ? "Open, and silent" : error.name === "AbortError" ? "Hung up" : "Reset",
    );
    const { ending, diagnostics } = decoder.close("no_terminal");
    const objection = ending.kind === "broken" && ending.reason !== "no_terminal" && ending.reason;
    wire.endings = {
      bytes: bytes === "Closed" && !diagnostics.terminalType ? "Closed without warning" : bytes,
      frames: `${this.delivered.length} whole${tail === "\n\n" || this.delivered.length === 0 ? "" : ", and one cut short"}`,
      events: objection
        ? `Rejected: ${objection.replaceAll("_", " ")}`
        : (diagnostics.terminalType ?? "No terminal event"),
    };
  }
}
