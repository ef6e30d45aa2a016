import { execFile } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packageRoot } from "@/lib/cli/paths";
import { ADMIN, signIn } from "@/lib/testing/client";
import { pdf } from "@/lib/testing/files";
import { temporaryFolder } from "@/lib/testing/folders";
import { launch } from "../support/launch";

const npm = (cwd, ...args) => promisify(execFile)("npm", [...args, "--loglevel=error"], { cwd });

test("the packed tarball, installed elsewhere, runs the demo chat and keeps its data outside node_modules", async () => {
  const folder = temporaryFolder();
  await npm(packageRoot, "pack", "--pack-destination", folder);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await npm(folder, "install", `./${tarball}`, "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");

  const env = { PORT: "0", HOLDFAST_ADMIN_EMAIL: ADMIN.email, HOLDFAST_ADMIN_PASSWORD: ADMIN.password };
  const app = launch([], folder, env, join(folder, "node_modules/holdfast-chat"));
  const [, url] = await app.printed(/ready at (\S+)\n/);
  const client = await signIn(url, ADMIN);
  expect(await client.ended((await client.ask("Hello")).id)).toMatchObject({ status: "completed" });
  const upload = await client.fetch("/api/attachments?name=a.pdf", { body: pdf(["Hello"]) });
  expect(await upload.json()).toMatchObject({ mediaType: "application/pdf" });
  const page = await client.fetch("/");
  expect(page.status).toBe(200);
  const [script] = /\/_next\/static\/[^"]+\.js/.exec(await page.text());
  expect((await client.fetch(script)).status).toBe(200);
  expect(existsSync(join(folder, ".holdfast/postgres/PG_VERSION"))).toBe(true);

  app.child.kill("SIGTERM");
  expect(await app.exited).toBe(0);
}, 600_000);
