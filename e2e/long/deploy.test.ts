import { expect, test } from "vitest";
import { expectRefusal, expectWhole, health, setStage, watch } from "../faults/stage";

const stage = await setStage();

test("SIGTERM, however often, turns health off, lets answers finish, and ends the rest as server_shutdown", async () => {
  const app = await stage.start({ HOLDFAST_DRAIN_SECONDS: "4" });
  const client = await app.admin();
  const [quick, slow, silent] = [await stage.begin(client), await stage.begin(client), await stage.ask(client)];
  const { id } = await client.post("/api/conversations");
  expect(await health(app)).toBe(200);

  const exited = app.stop();
  await expect.poll(() => health(app)).toBe(503);
  void app.stop();
  await expectRefusal(client.fetch(`/api/conversations/${id}/turns`, { json: { text: "Hi" } }), 503, "shutting_down");
  await expectWhole({ ...quick, watcher: await watch(client, quick.id) });

  expect(await slow.watcher.end).toEqual({ status: "interrupted", reason: "server_shutdown" });
  expect(await silent.watcher.end).toEqual({ status: "failed_before_output", reason: "server_shutdown" });
  await Promise.all([slow.exchange.closed, silent.exchange.closed]);
  expect(await exited).toBe(0);
  expect(await app.query(`SELECT status, text FROM "Attempt" ORDER BY "createdAt"`)).toEqual([
    { status: "completed", text: "One two" },
    { status: "interrupted", text: "One " },
    { status: "failed_before_output", text: "" },
  ]);
});
