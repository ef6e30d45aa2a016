import { afterAll, vi } from "vitest";

// A worker runs many files, so that it loads each package once. Each file still gets its own copy of our modules.
vi.resetModules();

// It also gets its own process-wide values. On `globalThis`, late work from the file before could reach them.
const values = new Map();
function once<T>(name: string, create: () => T): () => T {
  return () => values.get(name) ?? values.set(name, create()).get(name);
}
vi.doMock("@/lib/config/once", () => ({ once }));

const { loadConfig } = await import("@/lib/config/load");
const { temporaryFolder } = await import("./folders");

// Tests start from the defaults, never from the developer's own keys, .env or holdfast.yaml.
const env = { HOLDFAST_LOG_LEVEL: "silent", HOLDFAST_DEMO_DELAY_MS: "0", HOLDFAST_TITLES: "false" };
const folder = temporaryFolder();
values.set("config", loadConfig(env, folder));
// Without a database of its own, `db()` would try the developer's Postgres. This folder has no socket, so it fails.
vi.stubEnv("PGHOST", folder);

afterAll(() => {
  // Left open, the pools of earlier files would use up Postgres's connections.
  for (const name of ["db", "reservedDb"]) void values.get(name)?.$disconnect();
  vi.unstubAllEnvs();
});
