import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { freePort } from "@/lib/testing/ports";
import { expectWhole, setStage } from "../faults/stage";
import { startNginx } from "../support/nginx";

const IDLE_SECONDS = 3;

const stage = await setStage();
const port = await freePort();
const APP_URL = `http://127.0.0.1:${port}`;
const app = await stage.start({ APP_URL });
afterAll(await startNginx(port, app.url, `gzip on; gzip_types *; proxy_read_timeout ${IDLE_SECONDS}s;`));
const client = (await app.admin()).on(APP_URL);

test("behind nginx with gzip, each delta arrives before the next is sent", async () => {
  expect((await client.fetch("/api/models")).headers.get("content-encoding")).toBe("gzip");
  const { exchange, watcher } = await stage.ask(client);
  for (let deltas = 1; deltas <= 5; deltas++) {
    exchange.text("ha ");
    await watcher.sees("ha ".repeat(deltas));
  }
  exchange.finish();
  expect(await watcher.end).toEqual({ status: "completed", reason: null });
});

test("one stream outlasts a wait for the first token that is twice the proxy's idle limit", async () => {
  const answer = await stage.ask(client);
  await sleep(2 * IDLE_SECONDS * 1000);
  answer.exchange.text("One ");
  await expectWhole(answer);
});

test("Stop through nginx closes the provider's socket", async () => {
  const { id, exchange, watcher } = await stage.begin(client);
  await client.post(`/api/attempts/${id}/stop`);
  await exchange.closed;
  expect(await watcher.end).toEqual({ status: "cancelled", reason: "stopped_by_user" });
});
