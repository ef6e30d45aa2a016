import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { beginAttempt } from "@/lib/attempts/begin";
import { followAttempt, stopAttempt } from "@/lib/attempts/commands";
import { ownAttempt, toAttempt } from "@/lib/attempts/read";
import { runtime } from "@/lib/attempts/runtime";
import { watchAttempt } from "@/lib/attempts/watch";
import { db } from "@/lib/db/client";
import type { Turn } from "@/lib/db/generated/client";
import type { Attempt } from "@/lib/protocol/attempt";
import { clientKind, type NewRun } from "@/lib/protocol/lab";
import type { Model } from "@/lib/providers/types";
import { Probe } from "./probe";
import { Rig } from "./rig";
import { Splitter } from "./splitter";
import { type Player, retryTypical, runTypical } from "./typical-world";
import { examine, truthOf } from "./verdict";

/** The pause added to each word, and the one that lets an audience take in a turn of events. */
const paces = {
  slow: { delayMs: 180, beatMs: 3000 },
  normal: { delayMs: 45, beatMs: 2000 },
  fast: { delayMs: 0, beatMs: 250 },
};

const claims: Record<string, string> = {
  finished: "Finished",
  error: "Error",
  stopped: "Stopped",
  completed: "Finished",
  incomplete: "Ended early",
  interrupted: "Interrupted",
  failed_before_output: "No answer",
  cancelled: "Stopped",
};

const kinds = clientKind.options;

/** One scenario, from the question to the findings. It writes what happens into the player's record. */
export class Play {
  readonly rig: Rig;
  readonly #splitter = new Splitter();
  readonly #probe: Probe;
  readonly #beatMs: number;
  /** What an incident has set going, beside the wire. */
  readonly #sideshows: Promise<unknown>[] = [];
  #attemptId = "";

  constructor(
    private readonly player: Player,
    private readonly model: Model,
    { speed, position }: NewRun,
  ) {
    const { fault, afterTool, words } = player.scenario;
    this.#beatMs = paces[speed].beatMs;
    this.#probe = new Probe(player.record.wire, model.provider);
    this.rig = new Rig({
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
    const conversationId = record.conversations.holdfast;
    const turn = {
      id: randomUUID(),
      conversationId,
      followsId: null,
      depth: 0,
      attachments: [],
      presetId: null,
      text: scenario.question,
      schema: (scenario.schema ?? null) as Turn["schema"],
      createdAt: new Date(),
    };
    const inboxes = kinds.map((kind) => ({ kind, next: this.#splitter.listen() }));
    const job = { kind: "initial", continuesId: null, turn, model: this.model, intercept: this.rig.intercept } as const;
    this.#attemptId = (await beginAttempt({ userId, conversationId, plan: async () => job })).id;
    return { ended: this.#finish(inboxes.map(({ kind, next }) => runTypical(kind, this.player, next))) };
  }

  async #finish(typical: Promise<void>[]): Promise<void> {
    const { rig } = this;
    const { record, scenario } = this.player;
    await this.#ended();
    this.#splitter.finish();
    // The typical clients are given Holdfast's time limit, where most would wait for ever.
    if (rig.struck === "stall") rig.close(new DOMException("The model is silent.", "TimeoutError"));
    await Promise.all([...typical, rig.quiet]);
    await Promise.all(this.#sideshows);

    const { text, status } = await this.#ended();
    const facts = { said: rig.said, ownEnding: rig.ownEnding(), struck: rig.struck, delivered: this.#probe.delivered };
    const { erasing, trusting } = record.screens;
    const findings = {
      erasing: examine(facts, erasing.text, claims[erasing.status] ?? ""),
      trusting: examine(facts, trusting.text, claims[trusting.status] ?? ""),
      holdfast: examine(facts, text, claims[status] ?? ""),
    };
    if (scenario.bills) {
      await this.#tell("The answer broke, so the person presses Retry.");
      // Nobody retries an answer that came whole.
      await this.#retry(kinds.filter((kind) => findings[kind].claimIs !== "lucky"));
    }
    Object.assign(record, { findings, truth: truthOf(facts).words, narration: null });
  }

  async #incident(): Promise<void> {
    const { userId, scenario, record } = this.player;
    switch (scenario.incident) {
      case "stop":
        await this.#tell("The model hesitates, and the person presses Stop.");
        this.#splitter.hangUp(new DOMException("Stopped.", "AbortError"));
        return void (await stopAttempt(userId, this.#attemptId));
      case "late":
        await this.#tell("The answer hangs, so the person asks again. Then the old answer wakes up.");
        return this.#askAgain();
      case "offline":
        record.offline = true;
        this.#splitter.hangUp(new Error("The browser is offline."));
        return void this.#sideshows.push(this.#tell("The browser is offline.").then(() => this.#backOnline()));
      case "crash":
        this.#sideshows.push(this.#tell("Simulated crash: this one attempt has lost its server."));
        await runtime().writer.logs.get(this.#attemptId)?.flush();
        // Its runner is now fenced out, and its owner has no lease. From here on, all is as after a real crash.
        await db().attempt.updateMany({
          where: { id: this.#attemptId, endedAt: null },
          data: { ownerId: randomUUID() },
        });
        return runtime().writer.logs.get(this.#attemptId)?.abandon();
    }
  }

  /** Holds the old wire until the new answers have begun, so that its words fall among theirs. */
  async #askAgain(): Promise<void> {
    const { userId, record } = this.player;
    await stopAttempt(userId, this.#attemptId);
    this.#probe.unheard = true;
    this.#attemptId = (await followAttempt({ userId }, this.#attemptId, "retry")).id;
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
    if (untouched) this.#attemptId = (await followAttempt({ userId }, this.#attemptId, "retry")).id;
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
    await (await watchAttempt(userId, id, 0)).pipeTo(new WritableStream());
    return toAttempt(await ownAttempt(userId, id));
  }
}
