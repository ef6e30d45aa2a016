import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { freePort, occupyPort } from "@/lib/testing/ports";
import { version } from "@/package.json";
import { startApp } from "../support/app";
import { launch } from "../support/launch";

async function refusal(env) {
  const folder = temporaryFolder();
  const run = launch([], folder, { PORT: "0", ...env });
  expect(await run.exited).toBe(1);
  expect(readdirSync(folder)).toEqual([]);
  expect(run.output().trim().split("\n")).toHaveLength(1);
  return run.output();
}

test("a bad setting, a busy port and an unreachable database each get one plain line, and touch nothing", async () => {
  expect(await refusal({ PORT: "eighty" })).toContain("PORT must be a whole number");
  const busy = await occupyPort();
  expect(await refusal({ PORT: String(busy.port) })).toContain(`Port ${busy.port} is in use`);
  await busy.release();
  const address = `127.0.0.1:${await freePort()}`;
  const unreachable = await refusal({ DATABASE_URL: `postgresql://me:hunter2@${address}/chat` });
  expect(unreachable).toContain(`Cannot connect to the database at ${address}`);
  expect(unreachable).not.toContain("hunter2");
});

test("--version gives the package's version", async () => {
  const run = launch(["--version"], temporaryFolder());
  expect(await run.exited).toBe(0);
  expect(run.output().trim()).toBe(version);
});

test("replicas that start together agree on their secret, and a newer database is then refused", async () => {
  const env = { DATABASE_URL: await createDatabase(), HOLDFAST_ADMIN_EMAIL: "", HOLDFAST_ADMIN_PASSWORD: "" };
  const apps = await Promise.all([startApp({ env }), startApp({ env })]);
  const [first, second] = await Promise.all(apps.map(({ process }) => process.printed(/\/setup\?token=(\S+)\n/)));
  expect(first[1]).toBe(second[1]);
  expect(await Promise.all(apps.map((app) => app.stop()))).toEqual([0, 0]);

  await query(env.DATABASE_URL, "INSERT INTO _prisma_migrations VALUES ('x', 'x', now(), '9999_future')");
  expect(await refusal(env)).toContain("newer Holdfast");
});

test("every script of a page carries that response's own nonce, whatever the request claims", async () => {
  const app = await startApp();
  const nonces = [];
  for (const headers of [{}, { "x-nonce": "mine", "content-security-policy": "script-src 'nonce-mine'" }]) {
    const response = await fetch(app.url, { headers });
    const [, nonce] = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(
      response.headers.get("content-security-policy"),
    );
    const scripts = (await response.text()).match(/<script[^>]*>/g);
    expect(scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    nonces.push(nonce);
  }
  expect(new Set([...nonces, "mine"]).size).toBe(3);
});

test("the private Postgres is adopted after kill -9, restarted under a live answer, and stopped at exit", async () => {
  const app = await startApp({ env: { DATABASE_URL: undefined, HOLDFAST_DEMO_DELAY_MS: "10" } });
  const pidFile = join(app.folder, ".holdfast/postgres/postmaster.pid");
  const server = readFileSync(pidFile, "utf8");
  const client = await app.admin();
  const { id } = await client.post("/api/conversations", { title: "Kept" });

  await app.kill();
  await app.start();
  expect(readFileSync(pidFile, "utf8")).toBe(server);
  expect(await client.get(`/api/conversations/${id}`)).toMatchObject({ title: "Kept" });

  const attempt = await client.ask("Hello");
  let seen = "";
  for await (const event of client.events(attempt.id)) {
    const before = seen;
    seen = event.attempt?.text ?? seen + (event.type === "text.delta" ? event.delta : "");
    if (seen && !before) process.kill(Number.parseInt(server, 10), "SIGKILL");
  }
  await app.process.printed(/Starting it again/);
  await expect.poll(() => client.get(`/api/attempts/${attempt.id}`)).toMatchObject({ status: "completed", text: seen });
  expect(await app.stop()).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
});

test("SIGTERM, even twice, turns health to not ready and lets a live answer finish", async () => {
  const app = await startApp({ env: { HOLDFAST_DEMO_DELAY_MS: "15" } });
  const client = await app.admin();
  expect((await client.fetch("/api/health")).status).toBe(200);
  await client.ask("Hello");
  const exited = app.stop();
  await app.process.printed(/Stopping/);
  app.stop();
  expect((await client.fetch("/api/health")).status).toBe(503);
  expect(await exited).toBe(0);
  expect(await app.query('SELECT status FROM "Attempt"')).toEqual([{ status: "completed" }]);
});
