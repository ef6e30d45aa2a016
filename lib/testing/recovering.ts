import { afterAll, expect } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import type { Client } from "./client";
import { startProvider } from "./provider";
import { serveRoutes } from "./routes";

/** The routes with a mock provider, for tests of what the server does with nobody there. */
export async function startRecovering() {
  const provider = await startProvider();
  afterAll(provider.close);
  for (const api of ["responses", "chat", "anthropic"] as const) {
    config().providers.push({ ...provider.model(api).provider, id: api, models: ["model", "spare", "third"] });
  }
  const served = await serveRoutes();

  /** A turn that asks for recovery, and whose provider waits for the test. */
  async function ask(more = {}, client: Client = served.admin) {
    const { id: conversationId } = await client.post("/api/conversations", { title: "Test" });
    const path = `/api/conversations/${conversationId}`;
    const { id, turnId } = await client.post(`${path}/turns`, { text: "hi", recover: true, ...more });
    const read = () => client.get(path);
    const attempts = async () => (await read()).turns.flatMap((turn) => turn.attempts);
    return { id, turnId, conversationId, path, read, attempts, exchange: await provider.next() };
  }

  /** A turn that has failed, and whose recovery is due in five minutes. */
  async function due(more = {}, client: Client = served.admin) {
    const asked = await ask(more, client);
    asked.exchange.reply(429, { error: { message: "Rate limit" } }, { "retry-after": "300" });
    expect(await client.ended(asked.id)).toMatchObject({ recovery: { state: "due" } });
    return asked;
  }

  /** Moves the clock on for an attempt's recovery, once that is due. */
  async function skipWait(id: string) {
    await expect.poll(async () => (await db().attempt.findUnique({ where: { id } }))?.recovery).not.toBeNull();
    await db().attempt.updateMany({ where: { id, recoverAt: { not: null } }, data: { recoverAt: new Date(0) } });
  }

  return { ...served, provider, ask, due, skipWait };
}
