import { join } from "node:path";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { setStage } from "../faults/stage";
import { launch } from "../support/launch";

const stage = await setStage();
const env = { HOLDFAST_LEASE_SECONDS: "2", HOLDFAST_DRAIN_SECONDS: "0" };

async function connect(app) {
  const client = await app.admin();
  const { key: apiKey } = await client.post("/api/account/keys", { name: "Script" });
  const { defaultModel: model } = await client.get("/api/models");
  return { client, model, at: ({ url }) => new OpenAI({ baseURL: `${url}/v1`, apiKey }) };
}

test.for(["ends", "is killed"])("a background response goes on at another replica until it %s", async (fate) => {
  const app = await stage.start(env);
  const replica = await app.replica();
  const { model, at } = await connect(app);
  const words = Array.from({ length: 12 }, (_, index) => `wörd${index} `);
  const unsent = [...words];
  const seen = [];

  const first = await at(app).responses.create({ model, input: "Count.", background: true, stream: true });
  const exchange = (await stage.nextRequest()).text(unsent.shift());
  for await (const event of first) {
    seen.push(event);
    if (event.delta) exchange.text(unsent.shift());
    if (event.delta === words[3]) break;
  }

  const { id } = seen[0].response;
  const resume = async () => {
    for await (const event of await at(replica).responses.retrieve(id, {
      stream: true,
      starting_after: seen.at(-1).sequence_number,
    })) {
      seen.push(event);
      if (event.delta && unsent.length > 0) exchange.text(unsent.shift());
      else if (event.delta) await (fate === "ends" ? exchange.finish() : app.kill());
    }
    return seen.at(-1).type;
  };
  expect(await resume().catch(({ code }) => code)).toBe(fate === "ends" ? "response.completed" : "server_lost");
  expect(seen.map((event) => event.sequence_number)).toEqual([...seen.keys()]);
  expect(seen.flatMap((event) => event.delta ?? [])).toEqual(words);

  const again = [];
  const reread = async () => {
    for await (const event of await at(replica).responses.retrieve(id, { stream: true })) again.push(event);
  };
  await reread().catch(() => {});
  expect(again).toEqual(seen);
});

test("a backup has a request's usage, and nothing of its answer, live or ended", async () => {
  const app = await stage.start(env);
  const { client, model, at } = await connect(app);
  const ended = await at(app).responses.create({ model, input: "One", background: true });
  (await stage.nextRequest()).text("Done").call("weather", {}).finish();
  await client.ended(ended.id);
  const live = await at(app).responses.create({ model, input: "Two", background: true });
  (await stage.nextRequest()).text("Half");
  await expect.poll(() => client.get(`/api/attempts/${live.id}`)).toMatchObject({ text: "Half" });
  await client.post("/api/conversations", { title: "Kept" });

  const folder = temporaryFolder();
  const [file, copy] = [join(folder, "backup.zip"), await createDatabase()];
  expect(await launch(["backup", file], folder, { DATABASE_URL: app.databaseUrl }).exited).toBe(0);
  expect(await launch(["restore", file], folder, { DATABASE_URL: copy }).exited).toBe(0);
  const tables = ["Conversation", "Turn", "Attempt", "Event", "ToolCall", "AttemptRecord"];
  const counts = await Promise.all(tables.map(async (table) => (await query(copy, `SELECT FROM "${table}"`)).length));
  expect(counts).toEqual([1, 0, 0, 0, 0, 1]);
});
