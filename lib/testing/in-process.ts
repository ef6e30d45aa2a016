import { afterAll, expect } from "vitest";
import { startRuntime as start } from "@/lib/attempts/background";
import { sendTurn } from "@/lib/attempts/commands";
import { processRuntime } from "@/lib/attempts/runtime";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { ownAttempt } from "@/lib/log/read-attempts";
import { toAttempt } from "@/lib/log/to-attempt";
import { SseSink } from "@/lib/stream/sse";
import { readEvents } from "./client";
import { setUpDatabase } from "./database";
import { startDatabaseProxy } from "./database-proxy";
import { setUpFeatures } from "./features";

export const userId = "person";
export const runtime = processRuntime();

/** The runner, writer and hub in the test's own process, on a real Postgres that the test can interfere with. */
export async function startRuntime() {
  await setUpFeatures();
  const url = await setUpDatabase();
  const proxy = await startDatabaseProxy(url);
  Object.assign(config().settings, {
    DATABASE_URL: proxy.url,
    HOLDFAST_LOG_LEVEL: "silent",
    HOLDFAST_DEMO_DELAY_MS: 0,
  });
  await db().user.create({ data: { id: userId, name: "Test user", email: "person@example.com" } });
  const drain = await start(runtime);
  afterAll(() => drain(0));
  return { url, proxy };
}

export async function ask(text: string, { conversationId = "", ...more } = {}) {
  conversationId ||= (await db().conversation.create({ data: { userId } })).id;
  return { conversationId, ...(await sendTurn(runtime, { userId }, conversationId, { text, ...more })) };
}

export async function stored(id: string) {
  return toAttempt(await ownAttempt(userId, id));
}

export async function storedAs(id: string, expected: object) {
  await expect.poll(() => stored(id)).toMatchObject(expected);
  return stored(id);
}

/** Every event of the attempt's stream, once it has closed. */
export async function watched(id: string, after = 0) {
  const events = [];
  const sink = new SseSink();
  await runtime.hub.subscribe(userId, id, after, sink);
  for await (const event of readEvents(new Response(sink.body))) events.push(event);
  return events;
}

export async function ended(id: string) {
  await watched(id);
  return stored(id);
}
