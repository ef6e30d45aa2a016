import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { type Dispatcher, errors, request } from "undici";
import { isFinal } from "./check";
import type { Cluster } from "./cluster";
import type { Random } from "./random";
import type { Records, Sighting, Verdict } from "./records";

export type Call = { id: string; state: string; approval: string | null; earlier: unknown[] };
export type Attempt = Verdict & {
  id: string;
  turnId: string;
  text: string;
  actions: string[];
  toolCalls: Call[];
  recovery: { state: string; attemptId?: string } | null;
  createdAt: string;
};
type Frame = Pick<Attempt, keyof Verdict | "actions" | "toolCalls" | "recovery"> & {
  type: string;
  seq: number;
  delta: string;
  attempt: Attempt;
};

/** A stream has a heartbeat, so this much silence is a frozen replica. */
const SILENCE_MS = 4000;
const TIMEOUT_MS = 120_000;

function newSighting(from: number): Sighting {
  return { texts: [], grewAt: 0, verdicts: [], stopped: false, replicas: [], from, to: Infinity };
}

/** One person's way to the cluster: every request goes to any replica, and all that comes back is written down. */
export class Connection {
  /** Doubles with each timeout. On a busy machine, impatient retries would be all that the replicas worked on. */
  #waitMs = SILENCE_MS;

  constructor(
    private readonly cluster: Cluster,
    private readonly cookie: string,
    private readonly records: Records,
    private readonly random: Random,
  ) {}

  /** Asks until some replica answers, under one Idempotency-Key. A 409 gives null. */
  async ask<T>(path: string, json?: object, onTry?: (replica: number) => void): Promise<T | null> {
    const headers = { "idempotency-key": randomUUID() };
    for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(200)) {
      const response = await this.#open(path, json, headers, onTry);
      const body = await response?.body.json().catch(() => undefined);
      if (!response || !body || response.statusCode === 503) continue;
      if (response.statusCode < 300) return body as T;
      if (response.statusCode === 409) return null;
      this.records.surprises.push(`${path} answered ${response.statusCode} ${JSON.stringify(body)}`);
      if (response.statusCode < 500) return null;
    }
    this.records.surprises.push(`${path} was never answered`);
    return null;
  }

  async create(path: string, json: object): Promise<Attempt | null> {
    const sighting = newSighting(Date.now());
    const attempt = await this.ask<Attempt>(path, json, (replica) => sighting.replicas.push(replica));
    if (attempt) this.records.sightings.set(attempt.id, sighting);
    return this.saw(attempt);
  }

  /** Waits, with no click, until the broken attempt's recovery is no longer due. Gives the attempt that was begun. */
  async recoveryOf(broken: Attempt): Promise<Attempt | null> {
    let { recovery } = broken;
    for (const deadline = Date.now() + TIMEOUT_MS; recovery?.state === "due" && Date.now() < deadline; ) {
      await sleep(500);
      recovery = this.saw(await this.ask<Attempt>(`/api/attempts/${broken.id}`))?.recovery ?? null;
    }
    const next = recovery?.attemptId ? await this.ask<Attempt>(`/api/attempts/${recovery.attemptId}`) : null;
    if (!next) return null;
    // A Stop reaches the recoveries of the attempt that it names.
    const { stopped } = this.sighting(broken.id);
    this.records.sightings.set(next.id, { ...newSighting(Date.parse(next.createdAt)), stopped });
    return this.saw(next);
  }

  sighting(id: string): Sighting {
    return this.records.sightings.get(id) as Sighting;
  }

  saw(attempt: Attempt | null): Attempt | null {
    if (attempt) this.#note(attempt.id, attempt.text, attempt);
    return attempt;
  }

  /** Follows the attempt until it ends or waits for approval. It drops the stream at times, and resumes by `seq`. */
  async watch(start: Attempt): Promise<Attempt | null> {
    const path = `/api/attempts/${start.id}`;
    let { text, lastSeq: seq, status } = start;
    let ended: Attempt | undefined;
    const apply = (frame: Frame): void => {
      if (frame.type === "snapshot") ({ text, status } = frame.attempt);
      else if (frame.seq !== seq + 1) this.records.surprises.push(`${path} sent ${frame.seq} after ${seq}`);
      else if (frame.type === "text.delta") text += frame.delta;
      else status = frame.status ?? status;
      seq = frame.seq;
      if (isFinal(status)) ended = frame.attempt ?? { ...start, ...frame, text };
      this.#note(start.id, text, { status, reason: (frame.attempt ?? frame).reason, lastSeq: seq });
    };
    const over = (): boolean => isFinal(status) || status === "awaiting_approval";

    for (const deadline = Date.now() + TIMEOUT_MS; !over(); ) {
      if (Date.now() > deadline) {
        this.records.surprises.push(`${path} streamed no end`);
        return null;
      }
      const response = await this.#open(`${path}/events`, undefined, { "last-event-id": String(seq) });
      const dropAt = this.random.chance(25) ? seq + this.random.between(1, 6) : Infinity;
      const parser = createParser({ onEvent: ({ data }) => apply(JSON.parse(data)) });
      const decoder = new TextDecoder();
      if (response && ![200, 503].includes(response.statusCode)) {
        this.records.surprises.push(`${path}/events answered ${response.statusCode}`);
      }
      try {
        for await (const chunk of response?.body ?? []) {
          parser.feed(decoder.decode(chunk, { stream: true }));
          if (!isFinal(status) && (over() || seq >= dropAt || Date.now() > deadline)) break;
        }
      } catch {
        // The replica was killed or frozen.
      }
      if (!over()) await sleep(this.random.between(0, 300));
    }
    // At times the person reloads, and so reads what is stored.
    return ended && this.random.chance(80) ? ended : this.saw(await this.ask<Attempt>(path));
  }

  #note(id: string, text: string, { status, reason, lastSeq }: Verdict): void {
    const sighting = this.sighting(id);
    if (!sighting.texts.some((seen) => seen.startsWith(text))) {
      sighting.texts = [...sighting.texts.filter((seen) => !text.startsWith(seen)), text];
      if (text) sighting.grewAt = Date.now();
    }
    if (!isFinal(status)) return;
    sighting.verdicts.push({ status, reason, lastSeq });
    sighting.to = Math.min(sighting.to, Date.now());
  }

  async #open(
    path: string,
    json: object | undefined,
    headers: object,
    onTry?: (replica: number) => void,
  ): Promise<Dispatcher.ResponseData | undefined> {
    const { replica, url } = this.cluster.route(this.random);
    onTry?.(replica);
    try {
      const response = await request(url + path, {
        method: json ? "POST" : "GET",
        body: JSON.stringify(json),
        headers: { cookie: this.cookie, "content-type": "application/json", ...headers },
        headersTimeout: this.#waitMs,
        bodyTimeout: this.#waitMs,
      });
      this.#waitMs = Math.max(SILENCE_MS, this.#waitMs * 0.8);
      return response;
    } catch (error) {
      if (error instanceof errors.HeadersTimeoutError) this.#waitMs *= 2;
      return undefined;
    }
  }
}
