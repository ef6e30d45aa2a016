import { expect, onTestFinished, test } from "vitest";
import { createDatabase } from "@/lib/testing/database";
import { expectWhole, setStage, watch } from "../faults/stage";
import { startPgBouncer } from "../support/pgbouncer";

const stage = await setStage();

test("behind PgBouncer in transaction mode, a chat survives Stop, Continue, Approve, a crash and Retry", async () => {
  const bouncer = await startPgBouncer(await createDatabase());
  onTestFinished(bouncer.stop);
  const one = await stage.start({ DATABASE_URL: bouncer.url });
  const here = await one.admin();
  const there = here.on((await one.replica()).url);

  const stopped = await stage.begin(here, there);
  await there.post(`/api/attempts/${stopped.id}/stop`);
  await stopped.exchange.closed;

  const { id } = await there.post(`/api/attempts/${stopped.id}/continue`);
  (await stage.nextRequest()).call("refund", { order: "pooled" }).finish();
  await expect.poll(() => here.get(`/api/attempts/${id}`)).toMatchObject({ status: "awaiting_approval" });
  await here.post(`/api/tool-calls/${(await here.get(`/api/attempts/${id}`)).toolCalls[0].id}/approve`);
  (await stage.nextRequest()).text("Refunded");
  await (await watch(there, id)).sees("Refunded");
  await one.kill();
  await there.ended(id);

  const retry = await there.post(`/api/attempts/${id}/retry`);
  (await stage.nextRequest()).call("refund", { order: "pooled" }).finish();
  const exchange = (await stage.nextRequest()).text("One ");
  await expectWhole({ id: retry.id, exchange, watcher: await watch(there, retry.id) });

  const { conversations } = await there.get("/api/conversations");
  expect((await there.get(`/api/conversations/${conversations[0].id}`)).turns[0].attempts).toMatchObject([
    { kind: "initial", status: "cancelled", text: "One " },
    { kind: "continue", reason: "server_lost", text: "Refunded", toolCalls: [{ state: "succeeded" }] },
    { kind: "retry", status: "completed", text: "One two", toolCalls: [{ reused: true }] },
  ]);
  expect(stage.executions("pooled")).toBe(1);
});
