import { afterAll } from "vitest";
import { loadConfig } from "@/lib/config/load";
import { once } from "@/lib/config/once";
import { temporaryFolder } from "@/lib/testing/folders";
import { killLaunched } from "./launch";

// Tests start from the defaults, never from the developer's own keys, .env or holdfast.yaml.
once("config", () =>
  loadConfig(
    { HOLDFAST_LOG_LEVEL: "silent", HOLDFAST_DEMO_DELAY_MS: "0", HOLDFAST_TITLES: "false" },
    temporaryFolder(),
  ),
)();

afterAll(killLaunched);
