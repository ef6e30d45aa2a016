import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Builder, By, Key, until } from "selenium-webdriver";
import { expect, test } from "vitest";
import { ADMIN } from "@/lib/testing/client";
import { temporaryFolder } from "@/lib/testing/folders";
import { freePort } from "@/lib/testing/ports";
import { providerForFile } from "@/lib/testing/round";
import { startApp } from "../support/app";
import { startProgram } from "../support/programs";

// Playwright drives only its own builds of these, so the system's are driven through WebDriver.
const browsers = {
  Firefox: {
    command: (port) => ["geckodriver", `--port=${port}`],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    command: (port) => ["xvfb-run", "-a", "WebKitWebDriver", `--port=${port}`],
    capabilities: { browserName: "MiniBrowser" },
  },
};

const provider = await providerForFile();
const app = await startApp({
  env: { OPENAI_BASE_URL: provider.baseUrl, OPENAI_MODEL: "model", HOLDFAST_RECOVERY: "false" },
});
const file = join(temporaryFolder(), "tides.txt");
writeFileSync(file, "High water is at noon.");

test.for(Object.keys(browsers))(
  "in %s: attach, ask, break, Continue, reload, a menu and search",
  { timeout: 120_000 },
  async (name, { onTestFinished }) => {
    const port = await freePort();
    const [program, ...args] = browsers[name].command(port);
    const stop = await startProgram(
      program,
      args,
      { env: { ...process.env, HOME: temporaryFolder() } },
      `http://127.0.0.1:${port}/status`,
    );
    onTestFinished(stop);
    const driver = await new Builder()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities(browsers[name].capabilities)
      .build();
    onTestFinished(() => driver.quit());
    const find = (css) => driver.wait(until.elementLocated(By.css(css)), 20_000, css);
    const named = (text) =>
      driver.wait(
        until.elementLocated(By.xpath(`//*[(self::button or @role) and normalize-space()="${text}"]`)),
        20_000,
        text,
      );
    const answers = () =>
      driver.executeScript(() =>
        [...document.querySelectorAll("[data-testid=answer]")].map((answer) => answer.textContent.trim()),
      );

    await driver.get(`${app.url}/sign-in`);
    await find("[type=submit]:enabled");
    await find("[type=email]").sendKeys(ADMIN.email);
    await find("[type=password]").sendKeys(ADMIN.password, Key.ENTER);
    await named("Model: model");

    await find("[type=file]").sendKeys(file);
    await find("[aria-label^='Remove tides']");
    const composer = await find("[aria-label=Message]");
    const oneLine = (await composer.getRect()).height;
    await composer.sendKeys(`When, in ${name}?`, Key.chord(Key.SHIFT, Key.ENTER), "Be brief.");
    expect((await composer.getRect()).height).toBeGreaterThan(oneLine);
    await find("[aria-label=Send]:enabled").click();
    const asked = await provider.next();
    expect(JSON.stringify(asked.body)).toContain("High water is at noon.");
    asked.text("High water is **at ");
    await expect.poll(answers).toEqual(["High water is at"]);
    asked.destroy();
    await named("Continue").click();
    (await provider.next()).text("noon** today.").finish();
    await find("[data-status=completed]");
    await driver.navigate().refresh();
    await expect.poll(answers).toEqual(["High water is at", "noon today."]);

    const more = await find("[data-status=completed] [aria-label=More]");
    await more.click();
    const details = await named("Details");
    await expect.poll(async () => Math.abs((await details.getRect()).y - (await more.getRect()).y)).toBeLessThan(200);
    await details.click();
    expect(await find("[data-status=completed] dl").getText()).toContain("completed");

    await driver.findElement(By.xpath('//nav//button[contains(., "Search")]')).click();
    await find("[role=combobox]").sendKeys(name);
    await find("[role=option] mark");
    await find("[role=option][aria-selected=true]");
    await find("[role=combobox]").sendKeys(Key.ENTER);
    await find("search");
    expect(await driver.executeScript(() => CSS.highlights.get("found")?.size)).toBe(1);
  },
);
