import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProviderConfig } from "@/lib/config/providers";
import { type Intercept, streamOf, withFault } from "@/lib/demo/faults";
import { seenFrames } from "@/lib/demo/frame-roles";
import type { Fault } from "@/lib/demo/scenario";
import type { Ending } from "@/lib/protocol/status";
import { Decoder } from "@/lib/providers/decode/decoder";
import { replayRound } from "@/lib/providers/decode/replay";
import type { Model, WireResponse } from "@/lib/providers/types";
import { type Probe, textIn } from "./probe";
import type { Splitter } from "./splitter";

type Setup = {
  fault?: Fault;
  afterTool?: boolean;
  delayMs: number;
  provider: ProviderConfig;
  probe: Probe;
  splitter: Splitter;
  onStrike: () => Promise<void>;
};

/** The way of the bytes in a run: model -> pace -> fault -> probe -> Holdfast and the typical clients. */
export class FaultInjector {
  /** The model's text as it left the model. */
  said = "";
  /** The provider sent that in one body, and not as a stream. */
  inOneBody = false;
  /** The fault that really struck: the scenario's, or the person's own cut. */
  struck?: Fault["kind"];
  /** Resolves when the latest body has ended. */
  quiet: Promise<void> = Promise.resolve();

  #requests = 0;
  #cutAsked = false;
  #body?: Readable;
  /** Reads the latest round before any fault touches it. */
  #undamaged?: Decoder;
  readonly #damage?: Intercept;

  constructor(private readonly setup: Setup) {
    const { fault, onStrike } = setup;
    this.#damage =
      fault &&
      withFault(fault, async () => {
        if (this.struck) return;
        this.#strike(fault.kind);
        await onStrike();
      });
  }

  /** The same model, with all of this in front of its transport. */
  around(model: Model): Model {
    const transport: Model["transport"] = (request, network) => {
      const inner = model.transport?.(request, network) ?? network;
      return (url, init) => this.#intercept(() => inner(url, init));
    };
    return { ...model, transport };
  }

  readonly #intercept: Intercept = async (send) => {
    const { afterTool, provider, probe, splitter } = this.setup;
    const due = this.#requests++ > 0 || !afterTool;
    this.#undamaged = new Decoder(provider, { onDelta: () => {} });
    const paced = async (): Promise<WireResponse> => {
      const response = await send();
      if (response.status >= 300) return response;
      return { ...response, body: streamOf(() => this.#pace(response.body), response.body) };
    };
    try {
      const response = await (due && this.#damage ? this.#damage(paced) : paced());
      this.#body = response.body;
      this.quiet = probe.watch(response);
      return splitter.share(response);
    } catch (error) {
      probe.noConnection();
      splitter.fail(error);
      throw error;
    }
  };

  /** How the model itself ended its latest round, as far as that was read. */
  ownEnding(): Ending["kind"] {
    return this.#undamaged?.close("no_terminal").ending.kind ?? "broken";
  }

  /** Ends the body quietly before its next frame. */
  cut(): void {
    this.#cutAsked = true;
  }

  close(error: Error): void {
    this.#body?.destroy(error);
  }

  closeWhenSilent(ms: number): void {
    const timer = setTimeout(() => this.close(new DOMException("The model is silent.", "TimeoutError")), ms);
    this.#body?.on("data", () => timer.refresh());
    void this.quiet.then(() => clearTimeout(timer));
  }

  async *#pace(body: Readable): AsyncGenerator<string> {
    for await (const { text, role } of seenFrames(body)) {
      if (role === "delta" && this.setup.delayMs > 0) await sleep(this.setup.delayMs);
      // After the model's own ending, a cut would cut nothing.
      const over = this.#undamaged?.ending || this.#undamaged?.finishing;
      if (this.#cutAsked && !over) return this.#strike("cut");
      if (role === "body") this.#readOneBody(text);
      else this.said += textIn(text.slice(text.indexOf("data: ")).replaceAll(/^data: /gm, ""));
      this.#undamaged?.push(Buffer.from(text));
      yield text;
    }
  }

  #readOneBody(body: string): void {
    this.inOneBody = true;
    this.said += replayRound([Buffer.from(body)], this.setup.provider.api).attempt.text;
  }

  #strike(kind: Fault["kind"]): void {
    this.struck = kind;
    this.setup.probe.markFault();
  }
}
