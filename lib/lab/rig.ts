import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { streamOf, withFault } from "@/lib/providers/demo/faults";
import { seenFrames } from "@/lib/providers/demo/frame-roles";
import type { Fault } from "@/lib/providers/demo/scenario";
import type { RoundOptions, WireResponse } from "@/lib/providers/types";
import { type Probe, textIn } from "./probe";
import type { Splitter } from "./splitter";

type Intercept = NonNullable<RoundOptions["intercept"]>;
type Setup = {
  fault?: Fault;
  afterTool?: boolean;
  delayMs: number;
  probe: Probe;
  splitter: Splitter;
  onStrike: () => Promise<void>;
};

/** The way of the bytes in a run: model -> pace -> fault -> probe -> Holdfast and the typical clients. */
export class Rig {
  /** The model's text as it left the model, and whether its latest round had come to its end there. */
  said = "";
  saidAll = false;
  /** The fault that really struck: the scenario's, or the person's own cut. */
  struck?: Fault["kind"];
  /** Resolves when the latest body has ended. */
  quiet: Promise<void> = Promise.resolve();

  #requests = 0;
  #cutAsked = false;
  #body?: Readable;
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

  readonly intercept: Intercept = async (send) => {
    const { afterTool, probe, splitter } = this.setup;
    const due = this.#requests++ > 0 || !afterTool;
    this.saidAll = false;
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

  /** Ends the body quietly before its next frame. */
  cut(): void {
    this.#cutAsked = true;
  }

  close(error: Error): void {
    this.#body?.destroy(error);
  }

  async *#pace(body: Readable): AsyncGenerator<string> {
    for await (const { text, role } of seenFrames(body)) {
      if (role === "delta" && this.setup.delayMs > 0) await sleep(this.setup.delayMs);
      if (this.#cutAsked && !this.saidAll) return this.#strike("cut");
      this.said += textIn(text.slice(text.indexOf("data: ")).replaceAll(/^data: /gm, ""));
      this.saidAll ||= role === "terminal";
      yield text;
    }
  }

  #strike(kind: Fault["kind"]): void {
    this.struck = kind;
    this.setup.probe.markFault();
  }
}
