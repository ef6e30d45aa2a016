import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { beginAttempt, type Plan } from "@/lib/attempts/begin";
import { followAttempt, planFollowUp, sendTurn, stopAttempt } from "@/lib/attempts/commands";
import { endAttempt } from "@/lib/attempts/end";
import type { Runtime } from "@/lib/attempts/runtime";
import { db } from "@/lib/db/client";
import { demoModel, demoTransport } from "@/lib/demo/model";
import { ownAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import type { Attempt } from "@/lib/protocol/attempt";
import { isFinal } from "@/lib/protocol/status";
import type { Model } from "@/lib/providers/types";
import { SseSink } from "@/lib/stream/sse";
import { FaultInjector } from "./fault-injector";
import { Probe } from "./probe";
import { clientKind, type Finding, type NewRun, type Screen } from "./schemas";
import { Splitter } from "./splitter";
import { type Player, retryTypical, runTypical } from "./typical-world";
import { examine, truthOf } from "./verdict";

/** The pause added to each word, and the one that lets an audience take in a turn of events. */
const paces = {
  slow: { delayMs: 180, beatMs: 3000 },
  normal: { delayMs: 45, beatMs: 2000 },
  fast: { delayMs: 0, beatMs: 250 },
};

/** A real model's time limit is minutes long. Nobody should have to watch a staged silence for more than this. */
const stallMs = 5000;

const kinds = clientKind.options;

/** One scenario, from the question to the findings. It writes what happens into the player's record. */
export class Play {
  readonly injector: FaultInjector;
  readonly #splitter = new Splitter();
  readonly #probe: Probe;
  readonly #beatMs: number;
  /** What an incident has set going, beside the wire. */
  readonly #sideshows: Promise<unknown>[] = [];
  #attemptId = "";

  constructor(
    private readonly runtime: Runtime,
    private readonly player: Player,
    private readonly model: Model,
    { speed, position }: NewRun,
  ) {
    const { fault, afterTool, words } = player.scenario;
    this.#beatMs = paces[speed].beatMs;
    this.#probe = new Probe(player.record.wire, model.provider);
    this.injector = new FaultInjector({
      fault: fault && words && position ? { ...fault, position } : fault,
      afterTool,
      delayMs: paces[speed].delayMs,
      provider: model.provider,
      probe: this.#probe,
      splitter: this.#splitter,
      onStrike: () => this.#incident(),
    });
  }

  /** Resolves once Holdfast's attempt is stored, with a promise of the rest. */
  async begin(): Promise<{ ended: Promise<void> }> {
    const { userId, scenario, record } = this.player;
    const inboxes = kinds.map((kind) => ({ kind, next: this.#splitter.listen() }));
    const turn = {
      text: scenario.question,
      schema: scenario.schema,
      recover: scenario.recover,
      model: this.injector.around(this.model),
    };
    this.#attemptId = (await sendTurn(this.runtime, { userId }, record.conversations.holdfast, turn)).id;
    return { ended: this.#finish(inboxes.map(({ kind, next }) => runTypical(kind, this.player, next))) };
  }

  /** Lets go of the provider, when the run is gone. */
  abandon(): void {
    this.injector.close(new DOMException("Stopped.", "AbortError"));
  }

  async #finish(typical: Promise<void>[]): Promise<void> {
    const { record, scenario } = this.player;
    const first = await this.#ended();
    const stopped = first.status === "cancelled" && !(scenario.incident && this.injector.struck);
    this.#splitter.finish();
    if (stopped) this.abandon();
    // The typical clients are given Holdfast's time limit, where most would wait for ever.
    this.injector.closeWhenSilent(first.reason === "idle_timeout" ? 0 : this.model.provider.idleTimeoutSeconds * 1000);
    await Promise.all([...typical, this.injector.quiet]);
    await Promise.all(this.#sideshows);

    const attempt = await this.#ended();
    const { said, struck, inOneBody } = this.injector;
    const delivered = inOneBody ? [said] : this.#probe.delivered;
    const facts = { scenario, said, struck, delivered, stopped, ownEnding: this.injector.ownEnding() };
    const ofTypical = ({ text, erased, status }: Screen): Finding =>
      examine(facts, { text, status, received: erased || text });
    const findings = {
      careful: ofTypical(record.screens.careful),
      erasing: ofTypical(record.screens.erasing),
      trusting: ofTypical(record.screens.trusting),
      holdfast: {
        ...examine(facts, { ...attempt, tellsOfOutput: attempt.outcome === "unsupported" }),
        recovered: await this.#recovered(attempt),
      },
    };
    if (scenario.bills && !stopped) {
      await this.#tell("The answer broke, so the person presses Retry.");
      // Nobody retries an answer that came whole.
      await this.#retry(kinds.filter((kind) => findings[kind].claimIs !== "lucky"));
    }
    Object.assign(record, { findings, truth: truthOf(facts).words, narration: null });
  }

  /** Follows whatever the server does by itself after a break, and says whether the answer then ended whole. */
  async #recovered(attempt: Attempt): Promise<boolean> {
    let last = attempt;
    while (last.recovery?.state === "due" || last.recovery?.state === "begun") {
      this.player.record.narration = "Nobody clicks anything.";
      if (last.recovery.state === "begun") this.#attemptId = last.recovery.attemptId;
      else await sleep(100);
      last = await this.#ended();
    }
    return last.id !== attempt.id && last.status === "completed";
  }

  async #incident(): Promise<void> {
    const { userId, scenario, record } = this.player;
    switch (scenario.incident) {
      case "stop":
        await this.#tell("The model hesitates, and the person presses Stop.");
        this.#splitter.hangUp(new DOMException("Stopped.", "AbortError"));
        return void (await stopAttempt(this.runtime, userId, this.#attemptId));
      case "late":
        await this.#tell("The answer hangs, so the person asks again. Then the old answer wakes up.");
        return this.#askAgain();
      case "offline":
        record.offline = true;
        this.#splitter.hangUp(new Error("The browser is offline."));
        return void this.#sideshows.push(this.#tell("The browser is offline.").then(() => this.#backOnline()));
      case "crash":
        this.#sideshows.push(this.#tell("Simulated crash: this one attempt has lost its server."));
        return this.#crash();
      default:
        if (scenario.fault?.kind === "stall") this.#sideshows.push(this.#skipSilence());
    }
  }

  async #skipSilence(): Promise<void> {
    const seconds = this.model.provider.idleTimeoutSeconds;
    if (seconds * 1000 <= stallMs) return;
    this.player.record.narration = `The model is silent. The lab skips to the end of its ${seconds} s limit.`;
    await sleep(stallMs);
    const { diagnostics } = this.runtime.writer.logs.get(this.#attemptId) ?? {};
    await endAttempt(this.runtime, this.#attemptId, { kind: "broken", reason: "idle_timeout" }, { diagnostics });
  }

  /** Gives the attempt an owner without a lease, which fences its runner out. From there on, all is as after a real crash. */
  async #crash(): Promise<void> {
    const [id, { userId }] = [this.#attemptId, this.player];
    // What was sent is saved first, so that every run shows the same.
    const unsaved = ({ text, status }: Attempt): boolean =>
      !isFinal(status) && text.length < this.#probe.delivered.join("").length;
    for (let tries = 0; tries < 100 && unsaved(toAttempt(await ownAttempt(userId, id))); tries++) await sleep(20);
    await db().attempt.updateMany({ where: { id, endedAt: null }, data: { ownerId: randomUUID() } });
  }

  /** Holds the old wire until the new answers have begun, so that its words fall among theirs. */
  async #askAgain(): Promise<void> {
    const { userId, record } = this.player;
    await stopAttempt(this.runtime, userId, this.#attemptId);
    this.#probe.unheard = true;
    this.#attemptId = (await followAttempt(this.runtime, { userId }, this.#attemptId, "retry")).id;
    this.#sideshows.push(...kinds.map((kind) => retryTypical(kind, this.player)));
    const waiting = (): boolean => Object.values(record.screens).some((s) => s.status === "streaming" && !s.text);
    while (waiting()) await sleep(5);
  }

  async #retry(typical: typeof kinds): Promise<void> {
    const { userId } = this.player;
    const { headAttemptId } = await db().conversation.findUniqueOrThrow({
      where: { id: this.player.record.conversations.holdfast },
    });
    // The person may have been quicker than the lab.
    const untouched = headAttemptId === this.#attemptId && (await this.#ended()).status !== "completed";
    if (untouched) {
      const stored = await ownAttempt(userId, this.#attemptId);
      const retry: Plan = (tx) => planFollowUp(tx, stored, "retry", forgetfulModel());
      this.#attemptId = (await beginAttempt(this.runtime, { userId }, stored.conversationId, retry)).id;
    }
    await Promise.all([this.#ended(), ...typical.map((kind) => retryTypical(kind, this.player))]);
  }

  #backOnline(): void {
    Object.assign(this.player.record, { offline: false, narration: "The browser is back online." });
  }

  async #tell(narration: string): Promise<void> {
    this.player.record.narration = narration;
    await sleep(this.#beatMs);
  }

  /** Holdfast's attempt once it is final, followed by the same stream as a browser's. */
  async #ended(): Promise<Attempt> {
    const [id, { userId }] = [this.#attemptId, this.player];
    const sink = new SseSink();
    await this.runtime.hub.subscribe(userId, id, 0, sink);
    await sink.body.pipeTo(new WritableStream());
    return toAttempt(await ownAttempt(userId, id));
  }
}

/** Holdfast tells a model what has been done already. This one asks for the invoice again all the same, as real ones can. */
function forgetfulModel(): Model {
  let rounds = 0;
  return {
    ...demoModel,
    transport: (request) =>
      demoTransport(rounds++ > 0 ? request : { ...request, messages: request.messages.slice(0, 1) }),
  };
}
