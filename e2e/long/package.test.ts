import { execFile, spawn } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium, expect as expectPage } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "@/lib/cli/paths";
import { ADMIN, signIn } from "@/lib/testing/client";
import { pdf } from "@/lib/testing/files";
import { temporaryFolder } from "@/lib/testing/folders";
import { providerForFile } from "@/lib/testing/round";
import { devDependencies } from "@/package.json";
import { startApp } from "../support/app";
import { findBrowser, QUIET_BROWSER } from "../support/browser";
import { launch } from "../support/launch";
import { writeScratchApp } from "../support/scratch-app";

const npm = (cwd, ...args) => promisify(execFile)("npm", [...args, "--loglevel=error"], { cwd });

const provider = await providerForFile();
const folder = temporaryFolder();
await npm(packageRoot, "pack", "--pack-destination", folder);
const [tarball] = readdirSync(folder);
writeFileSync(join(folder, "package.json"), "{}");
const beside = ["ai", "@ai-sdk/react", "typescript", "@types/react", "@types/node"].map(
  (name) => `${name}@${devDependencies[name]}`,
);
await npm(
  folder,
  "install",
  `./${tarball}`,
  ...beside,
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--prefer-offline",
);

test("the packed tarball, installed elsewhere, runs the demo chat and keeps its data outside node_modules", async () => {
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

test("another Next app shows an answer through the hook and through useChat, and keeps it over a reload", async () => {
  const app = await startApp({ yaml: { providers: [{ id: "mock", api: "chat", baseUrl: provider.baseUrl }] } });
  const client = await app.admin();
  writeScratchApp(folder, app.url, (await client.post("/api/account/keys", { name: "App" })).key);
  const [next, options] = [
    "node_modules/next/dist/bin/next",
    { cwd: folder, env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" } },
  ];
  await promisify(execFile)(process.execPath, [next, "build"], options).catch(({ stdout, stderr }) =>
    expect.fail(stdout + stderr),
  );
  const scratch = spawn(process.execPath, [next, "start", "-H", "127.0.0.1", "-p", "0"], options);
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
  onTestFinished(async () => {
    scratch.kill("SIGKILL");
    await browser.close();
  });
  let printed = "";
  scratch.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed, { timeout: 30_000 }).toContain("Ready");

  const page = await browser.newPage();
  const { id } = await client.post("/api/conversations", { title: "Test" });
  await page.goto(`${/http:\/\/127[\d.:]+/.exec(printed)[0]}/${id}`, { waitUntil: "networkidle" });
  await page.getByRole("button").click();
  const exchange = (await provider.next()).text("One");
  await expectPage(page.locator("main p")).toHaveText(["Hello", "One streaming"]);

  await page.reload();
  exchange.text(" two");
  const shows = async (text) => {
    await expectPage(page.locator("main p")).toHaveText(["Hello", text]);
    await expectPage(page.locator("article")).toHaveText(text);
  };
  await shows("One two streaming");
  exchange.text(" three").end();
  await shows("One two three interrupted");
  await page.reload();
  await shows("One two three interrupted");
}, 600_000);
