import { z } from "zod";
import { once } from "./once";
import type { ProviderConfig } from "./providers";
import { type McpServerConfig, toolsSchema } from "./tools";

const settingsSchema = z.object({
  PORT: z.coerce.number().default(3000),
  HOST: z.string().default("127.0.0.1"),
  APP_URL: z.url().optional(),
  DATABASE_URL: z.string().optional(),
  HOLDFAST_SECRET: z.string().optional(),
  HOLDFAST_ADMIN_EMAIL: z.email().optional(),
  HOLDFAST_ADMIN_PASSWORD: z.string().optional(),
  HOLDFAST_LOG_LEVEL: z.enum(["silent", "error", "warn", "info", "debug"]).default("info"),
  HOLDFAST_POOL_SIZE: z.coerce.number().default(10),
  HOLDFAST_LEASE_SECONDS: z.coerce.number().default(5),
  HOLDFAST_DRAIN_SECONDS: z.coerce.number().default(25),
  HOLDFAST_MAX_LIVE_PER_USER: z.coerce.number().default(32),
  HOLDFAST_MAX_LIVE: z.coerce.number().default(2000),
  HOLDFAST_MAX_STREAMS: z.coerce.number().default(5000),
});

export type Config = {
  settings: z.infer<typeof settingsSchema>;
  providers: ProviderConfig[];
  mcpServers: McpServerConfig[];
  tools: z.infer<typeof toolsSchema>;
};

export const config = once(
  "config",
  (): Config => ({
    settings: settingsSchema.parse(process.env),
    providers: [],
    mcpServers: [],
    tools: toolsSchema.parse(undefined),
  }),
);
