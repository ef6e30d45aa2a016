import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openPrivatePostgres } from "@/lib/cli/postgres";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { startApp } from "../support/app";
import { startPgBouncer } from "../support/pgbouncer";

test("behind PgBouncer in transaction mode, replicas migrate together and follow each other's answers", async () => {
  const bouncer = await startPgBouncer(await createDatabase());
  onTestFinished(bouncer.stop);
  const env = { DATABASE_URL: bouncer.url };
  const [one, two] = await Promise.all([startApp({ env }), startApp({ env })]);
  const client = await one.admin();
  const attempts = await Promise.all(Array.from({ length: 10 }, () => client.ask("Hello")));
  const ended = await Promise.all(attempts.map(({ id }) => client.on(two.url).ended(id)));
  expect(ended.map(({ status }) => status)).toEqual(Array(10).fill("completed"));
  expect(await Promise.all([one.stop(), two.stop()])).toEqual([0, 0]);
});

test("TLS works with a private authority, and an unknown certificate is refused with the fix", async () => {
  const dataDir = temporaryFolder();
  const postgres = await openPrivatePostgres({ dataDir, exclusive: true });
  onTestFinished(postgres.close);
  const cluster = join(dataDir, "postgres");
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt";
  execFileSync("openssl", request.split(" "), { cwd: cluster, stdio: "ignore" });
  const { uid, gid } = statSync(cluster);
  chownSync(join(cluster, "server.key"), uid, gid);
  chmodSync(join(cluster, "server.key"), 0o600);
  await query(postgres.url, "ALTER SYSTEM SET ssl = on");
  await query(postgres.url, "SELECT pg_reload_conf()");
  await expect.poll(() => query(postgres.url, "SHOW ssl")).toEqual([{ ssl: "on" }]);

  const unverified = postgres.url.replace("127.0.0.1", "localhost").replace("disable", "verify-full");
  await expect(startApp({ env: { DATABASE_URL: unverified } })).rejects.toThrow("sslrootcert=");
  const app = await startApp({ env: { DATABASE_URL: `${unverified}&sslrootcert=${join(cluster, "server.crt")}` } });
  const client = await app.admin();
  expect(await client.ended((await client.ask("Hello")).id)).toMatchObject({ status: "completed" });
  const [{ encrypted }] = await query(postgres.url, "SELECT count(*)::int AS encrypted FROM pg_stat_ssl WHERE ssl");
  expect(encrypted).toBeGreaterThan(0);
  expect(await app.stop()).toBe(0);
});
