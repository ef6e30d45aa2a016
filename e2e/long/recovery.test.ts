import { join } from "node:path";
import { expect, test } from "vitest";
import { createDatabase } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { setStage } from "../faults/stage";
import { launch } from "../support/launch";

const stage = await setStage();
const env = { HOLDFAST_LEASE_SECONDS: "2", HOLDFAST_DRAIN_SECONDS: "0" };

/** An answer that has saved "One ", with a message queued behind it. */
async function begin(client) {
  const path = `/api/conversations/${(await client.post("/api/conversations", { title: "Test" })).id}`;
  const { id } = await client.post(`${path}/turns`, { text: "Hello", recover: true });
  const exchange = await stage.nextRequest();
  await client.post(`${path}/turns`, { text: "And then?", queue: true });
  return { path, id, exchange };
}

test.for([
  ["is killed beside another", "kill", true, "server_lost"],
  ["drains beside another", "stop", true, "server_shutdown"],
  ["is killed and started again", "kill", false, "server_lost"],
])("an answer ends whole, and its queue goes on, when its process %s", async ([, end, withReplica, reason]) => {
  const app = await stage.start(env);
  const survivor = withReplica ? await app.replica() : app;
  const client = await app.admin();
  const { path, id, exchange } = await begin(client);
  exchange.text("One ");
  await expect.poll(() => client.get(`/api/attempts/${id}`)).toMatchObject({ text: "One " });
  await app[end]();
  if (!withReplica) await app.start();

  (await stage.nextRequest()).text("two").finish();
  (await stage.nextRequest()).text("Three").finish();
  await expect
    .poll(() => client.on(survivor.url).get(path))
    .toMatchObject({
      queue: [],
      turns: [
        {
          attempts: [
            { status: "interrupted", reason, text: "One " },
            { status: "completed", automatic: true, text: "two" },
          ],
        },
        { text: "And then?", attempts: [{ status: "completed" }] },
      ],
    });
  await survivor.kill();
});

test("after a restore nothing is recovered, and queued messages are held", async () => {
  const app = await stage.start(env);
  const client = await app.admin();
  const [live, due] = [await begin(client), await begin(client)];
  due.exchange.reply(429, { error: { message: "Rate limit" } }, { "retry-after": "300" });
  await client.ended(due.id);
  const file = join(temporaryFolder(), "backup.zip");
  const holdfast = (command, DATABASE_URL) => launch([command, file], temporaryFolder(), { DATABASE_URL }).exited;
  expect(await holdfast("backup", app.databaseUrl)).toBe(0);
  await app.kill();

  const DATABASE_URL = await createDatabase();
  expect(await holdfast("restore", DATABASE_URL)).toBe(0);
  await app.start({ DATABASE_URL });
  const queue = [{ text: "And then?", state: "held", held: { code: "restored" } }];
  expect(await client.get(live.path)).toMatchObject({ queue, turns: [{ attempts: [{ recovery: null }] }] });
  const recovery = { state: "gave_up", code: "restored" };
  expect(await client.get(due.path)).toMatchObject({ queue, turns: [{ attempts: [{ recovery }] }] });
});
