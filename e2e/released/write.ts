// Runs a built copy of a release, and saves what it wrote and what it served: see README.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { startBillingServer } from "@/lib/testing/billing-server";
import { type Client, signIn } from "@/lib/testing/client";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import startTestPostgres from "@/lib/testing/postgres";
import { startProvider } from "@/lib/testing/provider";
import { killLaunched, launch } from "../support/launch";
import { writeHistory } from "./history";
import { admin, member, settings } from "./server";

const [release, output] = process.argv.slice(2).map((path) => resolve(path));
assert(release && output, "Give the folder of the built release, and the folder to write to.");
mkdirSync(output, { recursive: true });
const save = (name: string, content: string | Buffer): void => writeFileSync(join(output, name), content);
const bytes = async (client: Client, path: string) => Buffer.from(await (await client.fetch(path)).arrayBuffer());

/** All that one person can read, by its address. Files are in base64. */
async function readAll(client: Client, morePaths: string[]) {
  const answers = {};
  const files = {};
  const read = async (path: string) => (answers[path] = await client.get(path));
  const lists = [await read("/api/conversations"), await read("/api/conversations?view=archived")];
  for (const { id } of lists.flatMap(({ conversations }) => conversations)) {
    await read(`/api/conversations/${id}`);
    const { share } = await read(`/api/conversations/${id}/share`);
    if (share) await read(`/api/shared/${share.id}`);
    const { turns } = await read(`/api/conversations/${id}/export`);
    for (const file of turns.flatMap(({ attachments }) => attachments)) {
      files[file.id] = (await bytes(client, `/api/attachments/${file.id}`)).toString("base64");
    }
  }
  for (const path of ["/api/account", "/api/presets", "/api/instructions", ...morePaths]) await read(path);
  return { answers, files };
}

const stopPostgres = await startTestPostgres();
const [provider, billing] = await Promise.all([startProvider(), startBillingServer()]);
try {
  const folder = temporaryFolder();
  const DATABASE_URL = await createDatabase();
  writeFileSync(join(folder, "holdfast.yaml"), stringify(settings(provider.baseUrl, billing.url)));
  const firstAdmin = { HOLDFAST_ADMIN_EMAIL: admin.email, HOLDFAST_ADMIN_PASSWORD: admin.password };
  const app = launch(["start"], folder, { DATABASE_URL, PORT: "0", HOLDFAST_TITLES: "false", ...firstAdmin }, release);
  const url = `http://127.0.0.1:${(await app.printed(/ready at http:\S+:(\d+)\D/))[1]}`;

  const first = await signIn(url, admin);
  await first.post("/api/auth/admin/create-user", { ...member, name: "Member" });
  const second = await signIn(url, member);
  const { key } = await second.post("/api/account/keys", { name: "Script" });
  // The one change that the release did not make: its keys last a year at most, and the test must last longer.
  await query(DATABASE_URL, `UPDATE "ApiKey" SET "expiresAt" = '2999-01-01'`);
  const { labRun, live } = await writeHistory({ provider, billing }, first, second);

  const month = new Date().toISOString().slice(0, 7);
  const records = `/api/admin/reliability/attempts?range=${month}`;
  const adminPaths = [`/api/lab/runs/${labRun}`, `${records}&model=mock/m`, `${records}&lab=1`];
  const served = {
    key,
    live,
    month,
    admin: await readAll(first, [...adminPaths, "/api/conversations?q=Tokyo"]),
    member: await readAll(second, []),
    usage: (await first.get(`/api/admin/usage?range=${month}`)).models,
    audit: (await first.get("/api/admin/audit")).entries,
  };
  save("served.json", `${JSON.stringify(served)}\n`);
  save("archive.zip", await bytes(first, "/api/export"));
  const backup = launch(["backup", join(output, "backup.zip")], folder, { DATABASE_URL }, release);
  assert.equal(await backup.exited, 0, backup.output());

  await killLaunched();
  const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", DATABASE_URL], { encoding: "utf8" });
  // Without psql's own commands, any client can load it.
  save("database.sql", dump.replace(/^\\(un)?restrict .*\n/gm, ""));
} finally {
  await killLaunched();
  await Promise.all([provider.close(), billing.close(), stopPostgres()]);
}
