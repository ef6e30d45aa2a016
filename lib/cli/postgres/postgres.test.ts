import { chmodSync, existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { occupyPort } from "@/lib/testing/ports";
import { openPrivatePostgres } from ".";

const NOTE = "CREATE TABLE note AS SELECT lower('ÄΩ') AS text";
const notes = (url) => query(url, "SELECT text FROM note");
const open = (dataDir, options = {}) => openPrivatePostgres({ dataDir, exclusive: true, ...options });
const inCluster = (dataDir, name) => join(dataDir, "postgres", name);

test("data survives a crash of Postgres, a stale pid file and a busy port, and is never started afresh over", async () => {
  const dataDir = temporaryFolder();
  const pidFile = inCluster(dataDir, "postmaster.pid");
  const first = await open(dataDir);
  await query(first.url, NOTE);
  const [pid, ...rest] = readFileSync(pidFile, "utf8").split("\n");

  process.kill(Number(pid), "SIGKILL");
  await expect.poll(() => notes(first.url)).toEqual([{ text: "äω" }]);
  await first.close();
  expect(existsSync(pidFile)).toBe(false);

  // As after a power cut: the file names a pid and a port that other programs have now.
  writeFileSync(pidFile, [process.pid, ...rest].join("\n"));
  const squatter = await occupyPort(Number(new URL(first.url).port));
  const second = await open(dataDir);
  expect(await notes(second.url)).toEqual([{ text: "äω" }]);
  await second.close();
  await squatter.release();

  writeFileSync(inCluster(dataDir, "PG_VERSION"), "99\n");
  await expect(open(dataDir)).rejects.toThrow(/Postgres 99, which wrote the existing data, was not found/);
  expect(readFileSync(inCluster(dataDir, "PG_VERSION"), "utf8")).toBe("99\n");
});

test("of two apps on one folder one is refused, while a command shares the server and leaves it running", async () => {
  const dataDir = temporaryFolder();
  const results = await Promise.allSettled([open(dataDir), open(dataDir)]);
  expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([expect.stringContaining("Another Holdfast")]);
  const app = results.find(({ value }) => value).value;
  const command = await open(dataDir, { exclusive: false });
  await query(command.url, NOTE);
  await command.close();
  expect(await notes(app.url)).toHaveLength(1);
  await app.close();
});

test("the fallback binaries run, also for a data folder inside a closed home", async () => {
  const home = temporaryFolder();
  chmodSync(home, 0o700);
  const dataDir = join(home, "data");
  const postgres = await open(dataDir, { binaries: "bundled" });
  onTestFinished(async () => {
    await postgres.close();
    rmSync(dirname(realpathSync(join(dataDir, "postgres"))), { recursive: true });
  });
  await query(postgres.url, NOTE);
  expect(await notes(postgres.url)).toEqual([{ text: "äω" }]);
  expect(readFileSync(inCluster(dataDir, "PG_VERSION"), "utf8")).toBe("18\n");
});
