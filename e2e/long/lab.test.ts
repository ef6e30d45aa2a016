import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect as expectPage } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { labScenarios } from "@/lib/lab/scenarios";
import { temporaryFolder } from "@/lib/testing/folders";
import { startApp } from "../support/app";
import { findBrowser, QUIET_BROWSER } from "../support/browser";
import { launch } from "../support/launch";

test("holdfast demo signs in once, fills and resets, and leaves nothing behind", async () => {
  const [folder, TMPDIR] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(join(folder, ".env"), "HOLDFAST_LAB=false\n");
  const demo = launch(["demo"], folder, { TMPDIR, HOST: "0.0.0.0", DATABASE_URL: "not an address" });
  const [link] = await demo.printed(/http:\/\/127\.0\.0\.1:\d+\/\S+(?=\n)/);
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(link, { waitUntil: "networkidle" });
  await expectPage(page).toHaveTitle(/Failure Lab/);
  expect(await (await fetch(link)).text()).toContain("This link has been used");

  const started = page.waitForResponse((response) => response.url().endsWith("/api/lab/runs"));
  await page.getByRole("button", { name: "Fill the dashboard" }).click();
  const run = new URL(`/api/lab/runs/${(await (await started).json()).id}`, link).href;
  await expectPage(page.getByRole("link", { name: "Open the dashboard" })).toBeVisible({ timeout: 150_000 });
  await expectPage(page.getByText(`${labScenarios.length} of ${labScenarios.length} simulated runs`)).toBeVisible();
  expect((await page.request.get(run)).status()).toBe(200);

  await page.getByRole("link", { name: "Open the dashboard" }).click();
  await expectPage(page.getByText("made on purpose in the Failure Lab")).toBeVisible({ timeout: 30_000 });
  const figures = (lab) => page.request.get(new URL(`/api/admin/reliability?range=1h&lab=${lab}`, link).href);
  const counted = async (lab) => (await (await figures(lab)).text()).includes("no_terminal");
  await expect.poll(() => counted(1)).toBe(true);
  expect(await counted(0)).toBe(false);

  await page.goBack({ waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Reset" }).click();
  await expect.poll(() => counted(1)).toBe(false);
  await expect.poll(async () => (await page.request.get(run)).status()).toBe(404);

  await page.close();
  demo.child.kill("SIGINT");
  expect(await demo.exited).toBe(0);
  expect(existsSync(join(folder, ".holdfast"))).toBe(false);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("holdfast"))).toEqual([]);
}, 240_000);

test("a run that one replica plays is shown, cut and retried by another, and a third has the lab off", async () => {
  const app = await startApp();
  const [other, off] = await Promise.all([app.replica(), app.replica({ HOLDFAST_LAB: "false" })]);
  const here = await app.admin();
  const there = here.on(other.url);
  const path = `/api/lab/runs/${(await here.post("/api/lab/runs", { scenario: "completed", speed: "slow" })).id}`;
  await expect.poll(async () => (await there.get(path)).screens.erasing.text).not.toBe("");
  await there.post(`${path}/cut`);
  await expect.poll(() => there.get(path)).toMatchObject({ playing: false, row: { status: "interrupted" } });
  await there.post(`${path}/retry`, { client: "erasing" });
  await expect.poll(() => here.get(path)).toMatchObject({ screens: { erasing: { status: "finished" } } });

  const headers = { cookie: here.cookie };
  for (const address of ["/lab", path]) expect((await fetch(off.url + address, { headers })).status).toBe(404);
}, 120_000);
