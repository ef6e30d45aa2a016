import { afterAll, expect, test } from "vitest";
import { ADMIN, signIn } from "@/lib/testing/client";
import { startOwnPostgres } from "../chaos/postgres";
import { expectRefusal, expectWhole, health, setStage } from "./stage";

const stage = await setStage();
const postgres = await startOwnPostgres();
afterAll(postgres.stop);
const app = await stage.start({ DATABASE_URL: postgres.url, HOLDFAST_POOL_SIZE: "2" });
const client = await app.admin();

test("with a pool of 2, ten slow answers leave other requests served", async () => {
  const answers = [];
  for (let count = 0; count < 10; count++) answers.push(await stage.begin(client));
  expect((await client.get("/api/conversations")).conversations).toHaveLength(10);
  await Promise.all(answers.map(expectWhole));
});

test.for(["stop", "kill"])("answers end whole through a %s of Postgres, and show nothing unsaved", async (fault) => {
  const [goesOn, endsMeanwhile] = [await stage.begin(client), await stage.begin(client)];
  const stranger = await signIn(app.url, ADMIN);
  await postgres[fault]();
  await expect.poll(() => health(app)).toBe(503);
  goesOn.exchange.text("two");
  endsMeanwhile.exchange.text("two").finish();
  await expectRefusal(client.fetch("/api/conversations", { json: {} }), 503, "database_unavailable");
  await expectRefusal(client.fetch(`/api/attempts/${goesOn.id}/events`), 503, "database_unavailable");
  // A session that this process has not met yet takes another path, through better-auth.
  await expectRefusal(stranger.fetch("/api/conversations"), 503, "database_unavailable");
  expect([goesOn.watcher.text, endsMeanwhile.watcher.text]).toEqual(["One ", "One "]);

  await postgres.start();
  await goesOn.watcher.sees("One two");
  goesOn.exchange.finish();
  for (const { id, watcher } of [goesOn, endsMeanwhile]) {
    expect(await watcher.end).toEqual({ status: "completed", reason: null });
    expect(await client.get(`/api/attempts/${id}`)).toMatchObject({ status: "completed", text: "One two" });
    expect(watcher.text).toBe("One two");
  }
});

test("answers end whole through a failover, in which Postgres comes back as a standby and is then promoted", async () => {
  const answer = await stage.begin(client);
  await postgres.stop();
  postgres.demote();
  answer.exchange.text("two").finish();
  await postgres.start();
  const sessions = "SELECT FROM pg_stat_database WHERE datname = current_database() AND sessions >= $1";
  const [{ now }] = await app.query(
    "SELECT sessions::int AS now FROM pg_stat_database WHERE datname = current_database()",
  );
  await expect.poll(() => app.query(sessions, [now + 10]), { interval: 250 }).toHaveLength(1);
  expect(await health(app)).toBe(503);

  await app.query("SELECT pg_promote()");
  expect(await answer.watcher.end).toEqual({ status: "completed", reason: null });
  expect(answer.watcher.text).toBe("One two");
  await expect.poll(() => health(app)).toBe(200);
});

test("a simulated full disk gives no false success, and reads storage_error once writes work again", async () => {
  const [midAnswer, atItsEnd] = [await stage.begin(client), await stage.begin(client)];
  // A sequence counts the refusals, because it is not rolled back with them.
  await app.query(`
    CREATE SEQUENCE refusals;
    CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN PERFORM nextval('refusals'); RAISE EXCEPTION 'No space left' USING ERRCODE = 'disk_full'; END $$;
    CREATE TRIGGER full_disk BEFORE INSERT OR UPDATE ON "Attempt" FOR EACH ROW EXECUTE FUNCTION full_disk()`);
  midAnswer.exchange.text("two");
  atItsEnd.exchange.text("two").finish();
  await midAnswer.exchange.closed;
  await expect.poll(() => app.query("SELECT FROM refusals WHERE last_value >= 6")).toHaveLength(1);
  const { id } = await client.post("/api/conversations");
  const send = client.fetch(`/api/conversations/${id}/turns`, { json: { text: "Hi" } });
  await expectRefusal(send, 503, "database_unavailable");
  expect(await health(app)).toBe(503);

  await app.query("DROP FUNCTION full_disk CASCADE");
  for (const { id, watcher } of [midAnswer, atItsEnd]) {
    expect(await watcher.end).toEqual({ status: "interrupted", reason: "storage_error" });
    expect([watcher.text, (await client.get(`/api/attempts/${id}`)).text]).toEqual(["One ", "One "]);
  }
  await expectWhole(await stage.begin(client));
  await expect.poll(() => health(app)).toBe(200);
});
