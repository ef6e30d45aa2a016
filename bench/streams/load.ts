import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "../statistics";
import { readAnswer } from "./client";
import { cpuMs, residentMb } from "./meter";
import { deltaLength, deltasPerSecond, type PacedModel } from "./model";
import type { Chat, Server } from "./targets";

export type Testbed = { model: PacedModel; postgresPid: number };

export type Load = {
  /** The share of the deltas due in the window that arrived in it. A saturated server starts answers late. */
  live: number;
  medianMs: number;
  p99Ms: number;
  firstDeltaMs: number;
  cpuMicroseconds: number;
  appMicroseconds: number;
  memoryMb: number;
  /** Answers that failed, or whose text was not exactly what the model sent. */
  broken: number;
};

const rampMs = 4000;

/** Keeps `streams` conversations answering, each asking again as soon as it has its answer, and measures a window. */
export async function applyLoad(
  { model, postgresPid }: Testbed,
  server: Server,
  streams: number,
  { windowMs = 6000, deltas = 500 } = {},
): Promise<Load> {
  const chats: Chat[] = [];
  for (let index = 0; index < streams; index++) chats.push(await server.newChat(index));
  const delays: number[] = [];
  const firstDeltas: number[] = [];
  let phase: "ramp" | "window" | "over" = "ramp";
  let broken = 0;

  const converse = async (chat: Chat, index: number): Promise<void> => {
    await sleep((index / streams) * rampMs * 0.75);
    // First answers differ in length, so that from then on answers end and begin at an even rate.
    for (let length = deltas * (0.2 + ((index * 0.618) % 1)); phase !== "over"; length = deltas) {
      const answer = model.expect(length);
      const askedAt = performance.now();
      let text = "";
      await readAnswer(chat.post(answer.prompt), (delta) => {
        const now = performance.now();
        if (phase === "window") {
          if (text === "") firstDeltas.push(now - askedAt);
          for (let at = text.length; at < text.length + delta.length; at += deltaLength)
            delays.push(now - (answer.sentAt[at / deltaLength] ?? 0));
        }
        text += delta;
      }).catch(() => sleep(100));
      if (text === "" || text !== answer.text) broken++;
    }
  };

  const clock = (): number[] => [performance.now(), cpuMs([server.pid()]), cpuMs([postgresPid, ...server.helpers])];
  model.listen();
  const conversations = Promise.all(chats.map(converse));
  await sleep(rampMs);
  const before = clock();
  await sleep(50);
  phase = "window";
  const from = performance.now();
  await sleep(windowMs);
  phase = "over";
  const seconds = (performance.now() - from) / 1000;
  const [metered = 1, app = 0, others = 0] = clock().map((value, index) => value - (before[index] ?? 0));
  const memoryMb = residentMb(server.pid());
  model.wrapUp();
  await conversations;

  const perDelta = (ms: number): number => ((ms / metered) * seconds * 1e6) / delays.length;
  return {
    live: delays.length / (streams * deltasPerSecond * seconds),
    medianMs: quantile(delays, 0.5),
    p99Ms: quantile(delays, 0.99),
    firstDeltaMs: quantile(firstDeltas, 0.5),
    cpuMicroseconds: perDelta(app + others),
    appMicroseconds: perDelta(app),
    memoryMb,
    broken,
  };
}

/** The ladder has steps of 10%. From `guess`, it climbs while the load is held and descends while it is not. */
export async function mostHeld(testbed: Testbed, server: Server, guess: number): Promise<number> {
  const streamsAt = (rung: number): number => Math.round(100 * 1.1 ** rung);
  const holds = async (rung: number): Promise<boolean> => {
    const { p99Ms, live, broken } = await applyLoad(testbed, server, streamsAt(rung));
    console.error(
      `  ${streamsAt(rung)} streams: p99 ${p99Ms.toFixed(0)} ms, ${(live * 100).toFixed(1)}% live, ${broken} broken`,
    );
    return p99Ms <= 100 && live >= 0.97 && broken === 0;
  };
  let rung = Math.round(Math.log(guess / 100) / Math.log(1.1));
  if (await holds(rung)) {
    while (await holds(rung + 1)) rung++;
    return streamsAt(rung);
  }
  while (streamsAt(--rung) >= 10) if (await holds(rung)) return streamsAt(rung);
  return 0;
}
