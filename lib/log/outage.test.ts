import { expect, onTestFinished, test, vi } from "vitest";
import { stopAttempt } from "@/lib/attempts/commands";
import { leaseMs } from "@/lib/attempts/lease";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { logger } from "@/lib/telemetry/logger";
import { query } from "@/lib/testing/database";
import { ended, runtime, storedAs, userId } from "@/lib/testing/in-process";
import { startStreaming } from "@/lib/testing/streaming";

const { url, proxy, streaming, somebodyWaitsForALock } = await startStreaming();

/** Makes the next `times` endings fail with this condition. A sequence counts them, because it is not rolled back. */
async function failEndings(condition, times) {
  await query(
    url,
    `CREATE SEQUENCE tries;
    CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('tries') <= ${times} THEN RAISE ${condition}; END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER fail BEFORE UPDATE OF "endedAt" ON "Attempt" FOR EACH ROW EXECUTE FUNCTION fail()`,
  );
  onTestFinished(() => query(url, "DROP FUNCTION fail CASCADE; DROP SEQUENCE tries"));
}

test("an answer that ends while Postgres is unavailable is stored whole", async () => {
  const { id, exchange } = await streaming();
  proxy.setUnavailable(true);
  exchange.text("two ", "three").finish();
  await exchange.closed;
  proxy.setUnavailable(false);
  await storedAs(id, { status: "completed", text: "one two three" });
});

test("a commit that hangs with its locks held is sent again, and every answer ends whole", async () => {
  const answers = [await streaming(), await streaming()];
  const hung = proxy.hangAt("stuck");
  answers[0].exchange.text("stuck ");
  await hung;
  for (const { exchange } of answers) exchange.text("two").finish();
  await storedAs(answers[0].id, { status: "completed", text: "one stuck two" });
  await storedAs(answers[1].id, { status: "completed", text: "one two" });
});

test("a probe that hangs too does not hold up the check of a connection that hangs later", async () => {
  const dropped = [];
  const earlier = [proxy.hangAt("earlier"), db().$queryRaw`SELECT 'earlier'`.catch(() => dropped.push("earlier"))];
  await earlier[0];
  await proxy.hangAt("pg_stat_activity");
  await Promise.all([proxy.hangAt("later"), db().$queryRaw`SELECT 'later'`.catch(() => dropped.push("later"))]);
  // Had both waited for the same probe, the other would be dropped too by the end of a round trip.
  await query(url, "SELECT 1");
  expect(dropped).toEqual(["later"]);
  await earlier[1];
});

test("a statement that is merely slow is left to finish", async () => {
  expect(await db().$queryRaw`SELECT 1 AS done FROM pg_sleep(1.7)`).toEqual([{ done: 1 }]);
});

test.for(["query_canceled", "lock_not_available", "disk_full"])(
  "a whole, saved answer is still completed after %s at its ending",
  async (condition) => {
    const { id, exchange } = await streaming();
    await failEndings(condition, 2);
    exchange.finish();
    expect(await ended(id)).toMatchObject({ status: "completed", text: "one " });
  },
);

test("a fault of our own at the ending is not blamed on Postgres, or repeated", async () => {
  const { id, exchange } = await streaming();
  const logged = vi.spyOn(logger(), "error");
  const { pricing } = config();
  vi.spyOn(config(), "pricing", "get")
    .mockImplementationOnce(() => {
      throw new TypeError("A bug");
    })
    .mockReturnValue(pricing);
  exchange.finish();
  expect(await ended(id)).toMatchObject({ status: "interrupted", reason: "server_error", text: "one " });
  expect(logged.mock.calls).toEqual([
    [expect.objectContaining({ error: "TypeError" }), expect.not.stringMatching(/Postgres/)],
  ]);
});

test("a burst of 1.5 million characters is stored whole by a healthy database", async () => {
  const { id, exchange } = await streaming();
  const piece = "x".repeat(1000);
  await db().$transaction(async (tx) => {
    // The first commit is slow, so that all the rest piles up behind it.
    await tx.$executeRaw`SELECT FROM "Attempt" WHERE id = ${id}::uuid FOR UPDATE`;
    exchange.text(piece);
    await somebodyWaitsForALock();
    exchange.text(...Array(1499).fill(piece)).finish();
    await exchange.closed;
  });
  const { status, text } = await ended(id);
  expect([status, text.length]).toEqual(["completed", 1_500_004]);
});

test("in an outage every attempt's buffer is bounded, also outside the commit that is stuck", async () => {
  const [stuck, other] = [await streaming(), await streaming()];
  const lost = proxy.loseAnswerTo("two");
  stuck.exchange.text("two");
  await lost;
  proxy.setUnavailable(true);
  other.exchange.text(...Array(1100).fill("x".repeat(1000)));
  await other.exchange.closed;
  proxy.setUnavailable(false);
  await storedAs(other.id, { status: "interrupted", reason: "storage_error" });
  expect(await stopAttempt(runtime, userId, stuck.id)).toMatchObject({ status: "cancelled", text: "one two" });
});

test("when every open connection hangs, a live answer goes on and keeps its owner", async () => {
  const { id, exchange } = await streaming();
  proxy.hangAll();
  exchange.text("two").finish();
  const row = () => query(url, `SELECT status, text FROM "Attempt" WHERE id = $1`, [id]);
  await expect.poll(row).toEqual([{ status: "completed", text: "one two" }]);
});

test("a heartbeat whose connection hangs while it opens does not cost the process its lease", async () => {
  const expiry = async () => {
    const [{ expiresAt }] = await query(url, `SELECT "expiresAt" FROM "Lease" WHERE "processId" = $1`, [
      runtime.processId,
    ]);
    return expiresAt.getTime();
  };
  // No answer is live, so the next connection to open is a heartbeat's.
  await expect.poll(() => runtime.writer.logs.size).toBe(0);
  proxy.setUnavailable(true);
  proxy.setUnavailable(false);
  await proxy.hangAt("database\0");
  const before = await expiry();
  await expect.poll(expiry).toBeGreaterThan(before);
  const renewedAt = (await expiry()) - leaseMs();
  expect(renewedAt).toBeLessThan(before);
});
