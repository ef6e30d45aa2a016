// With the default lease and grace period, which is why these take long.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { startOwnPostgres } from "../chaos/postgres";
import { expectWhole, health, setStage, watch } from "../faults/stage";

const LEASE_MS = 5000;
const PROMISED_MS = 10_000;

const stage = await setStage();
const postgres = await startOwnPostgres();
afterAll(postgres.stop);
const one = await stage.start({ DATABASE_URL: postgres.url });
const two = await one.replica();
const here = await one.admin();
const there = here.on(two.url);
const lost = { status: "interrupted", reason: "server_lost", text: "One " };

test("a rolling restart of two replicas interrupts no answer that fits in the grace period", {
  timeout: 180_000,
}, async () => {
  for (const [app, local, remote] of [
    [one, here, there],
    [two, there, here],
  ]) {
    const [leaving, staying] = [await stage.begin(local, remote), await stage.begin(remote, local)];
    const exited = app.stop();
    await expect.poll(() => health(app)).toBe(503);
    // A draining process must keep its lease.
    await sleep(LEASE_MS + 2000);
    await expectWhole(leaving);
    expect(await exited).toBe(0);
    expect(await staying.watcher.end).toBeNull();
    await app.start();
    await expectWhole({ ...staying, watcher: await watch(local, staying.id) });
  }
});

test("an outage longer than the lease reaps nobody, not even the replica that is last to reconnect", async () => {
  const answers = [await stage.begin(here, there), await stage.begin(there, here)];
  await postgres.kill();
  await sleep(LEASE_MS + 1000);
  one.process.child.kill("SIGSTOP");
  await postgres.start();
  const alive = () => two.query(`SELECT "expiresAt" FROM "Lease" WHERE "expiresAt" > now()`);
  await expect.poll(alive).toHaveLength(1);
  // A second heartbeat shows that the first, which saw the other's lease expired, has been acted on.
  const first = await alive();
  await expect.poll(alive).not.toEqual(first);
  one.process.child.kill("SIGCONT");
  await Promise.all(answers.map(expectWhole));
});

test("after kill -9, another replica reports the loss within 10 s", async () => {
  const { id } = await stage.begin(here);
  await one.kill();
  await expect.poll(() => there.get(`/api/attempts/${id}`), { timeout: PROMISED_MS }).toMatchObject(lost);
});

test("after kill -9 of the only replica, it reports the loss within 10 s of its restart", async () => {
  const { id } = await stage.begin(there);
  await two.kill();
  await two.start();
  await expect.poll(() => there.get(`/api/attempts/${id}`), { timeout: PROMISED_MS }).toMatchObject(lost);
});
