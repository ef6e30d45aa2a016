import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("..", import.meta.url));

export default defineConfig({
  root,
  resolve: { alias: { "@/": root } },
  test: {
    include: ["{lib,components,e2e}/**/*.test.{ts,tsx}"],
    exclude: process.env.LONG_TESTS ? [] : ["e2e/long/**"],
    globalSetup: "lib/testing/postgres.ts",
    setupFiles: "e2e/support/vitest-setup.ts",
    // Tests wait for conditions, so these limits only end a test that has hung.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
    maxWorkers: "100%",
  },
});
