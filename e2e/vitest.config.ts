import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectConfiguration } from "vitest/config";
import type { InlineConfig } from "vitest/node";

const root = fileURLToPath(new URL("..", import.meta.url));
const SETUP = "lib/testing/vitest-setup.ts";

const unitTests = ["lib", "components"]
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.test\.tsx?$/.test(file));
// A module's mock lasts as long as its worker, so these files cannot share one.
const withMocks = unitTests.filter((file) => /\bvi\.(mock|doMock)\(/.test(readFileSync(join(root, file), "utf8")));

function project(test: InlineConfig): TestProjectConfiguration {
  // Tests wait for conditions, so these limits only end a test that has hung.
  const limits = { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000, interval: 25 } } };
  return { root, resolve: { alias: { "@/": root } }, test: { ...limits, setupFiles: SETUP, ...test } };
}

export default defineConfig({
  root,
  resolve: { alias: { "@/": root } },
  test: {
    globalSetup: "e2e/support/global-setup.ts",
    // One more than the cores, since a test often waits for Postgres or a timeout. Many more would use up its connections.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      project({ name: "unit", include: unitTests, exclude: withMocks, isolate: false }),
      project({ name: "mocked", include: withMocks }),
      project({
        name: "e2e",
        include: ["e2e/**/*.test.ts"],
        exclude: process.env.LONG_TESTS ? [] : ["e2e/long/**"],
        setupFiles: [SETUP, "e2e/support/vitest-setup.ts"],
      }),
    ],
  },
});
