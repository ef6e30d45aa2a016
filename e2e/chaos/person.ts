import { setTimeout as sleep } from "node:timers/promises";
import type { Attempt, Call, Connection } from "./connection";
import type { Random } from "./random";
import type { Records } from "./records";

const MODELS = ["responses/model", "chat/model", "anthropic/model"];

/** A simulated person, who sends, stops, retries, continues, edits, approves and double-clicks. */
export class Person {
  #orders = 0;
  /** The tag of the current turn, which ends in the tool that the model is to call. */
  #order = "";
  #recover = false;

  constructor(
    private readonly number: number,
    private readonly connection: Connection,
    private readonly records: Records,
    private readonly random: Random,
  ) {}

  /** `mayGoOn` is asked before each attempt. */
  async chat(mayGoOn: () => Promise<boolean>): Promise<void> {
    let turns = "";
    let last: Attempt | null = null;
    while (await mayGoOn()) {
      if (!last || this.random.chance(10)) {
        const conversation = await this.connection.ask<{ id: string }>("/api/conversations", { title: "Chaos" });
        turns = `/api/conversations/${conversation?.id}/turns`;
        last = null;
      }
      const attempt: Attempt | null = await this.#begin(turns, last);
      last = attempt && (await this.#follow(attempt));
    }
  }

  #begin(turns: string, last: Attempt | null): Promise<Attempt | null> {
    const { connection, random } = this;
    const model = random.pick(MODELS);
    if (last && random.chance(last.status === "completed" ? 25 : 80)) {
      if (random.chance(15))
        return connection.create(turns, { text: this.#order, model, recover: this.#recover, editOf: last.turnId });
      const action = random.pick(last.actions.filter((name) => name === "retry" || name === "continue"));
      return connection.create(`/api/attempts/${last.id}/${action}`, { model });
    }
    const tool = random.chance(25) ? random.pick(["charge", "charge", "refund"]) : "none";
    this.#order = `order-${this.number}-${this.#orders++}-${tool}`;
    this.#recover = random.chance(80);
    if (this.#recover) this.records.recovering.push(this.#order);
    return connection.create(turns, { text: this.#order, model, recover: this.#recover });
  }

  /** Gives the attempt or its last recovery as it ended, or null if the person walked away from it. */
  async #follow(start: Attempt): Promise<Attempt | null> {
    const { connection, random } = this;
    const stop = random.chance(12) && this.#stop(start.id, random.between(0, 700));
    const secondTab = random.chance(15) && connection.watch(start);
    let attempt = await connection.watch(start);
    while (attempt?.status === "awaiting_approval") {
      const decided: Attempt | null = random.chance(5) ? null : await this.#decide(attempt);
      attempt = decided && (await connection.watch(decided));
    }
    await Promise.all([stop, secondTab]);
    for (const call of attempt?.toolCalls ?? []) if (call.state === "unknown") await this.#settle(call);
    if (!attempt?.recovery) return attempt;
    // At times the person does not wait, and their next step races the recovery.
    if (random.chance(10)) {
      connection.sighting(attempt.id).outranked = true;
      return attempt;
    }
    const recovery = await connection.recoveryOf(attempt);
    return recovery ? this.#follow(recovery) : attempt;
  }

  async #stop(id: string, afterMs: number): Promise<void> {
    await sleep(afterMs);
    this.connection.sighting(id).stopped = true;
    this.connection.saw(await this.connection.ask(`/api/attempts/${id}/stop`, {}));
  }

  async #decide({ id, toolCalls }: Attempt): Promise<Attempt | null> {
    const { connection, random } = this;
    for (const call of toolCalls.filter(({ approval }) => approval === "pending")) {
      const repeats = call.earlier.length > 0;
      const decision = random.chance(repeats ? 20 : 85) ? "approve" : "deny";
      if (repeats && decision === "approve") this.records.repeats.push(this.#order);
      const click = (): Promise<unknown> =>
        connection.ask(`/api/tool-calls/${call.id}/${decision}`, {}, (to) => connection.sighting(id).replicas.push(to));
      await Promise.all([click(), random.chance(30) && click()]);
    }
    return connection.saw(await connection.ask(`/api/attempts/${id}`));
  }

  async #settle({ id }: Call): Promise<void> {
    const { connection, random, records } = this;
    const path = `/api/tool-calls/${id}`;
    if (random.chance(20)) await connection.ask(`${path}/rerun`, {}, () => records.repeats.push(this.#order));
    // They look it up. To say that an effect did not happen is to allow it, and the checker would count that as doubled.
    else if (random.chance(60))
      await connection.ask(`${path}/resolve`, { happened: records.executions.includes(this.#order) });
  }
}
