import { defineConfig } from "@playwright/test";
import { findBrowser, QUIET_BROWSER } from "./support/browser";

export default defineConfig({
  testMatch: "**/*.spec.ts",
  testIgnore: process.env.LONG_TESTS ? [] : "**/e2e/long/**",
  outputDir: "../test-results",
  globalSetup: "./support/global-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser(), args: QUIET_BROWSER },
  },
});
