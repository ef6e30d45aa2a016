import { z } from "zod";
import { accountSettings, checkAccountSettings } from "./accounts";
import { count, seconds } from "./numbers";
import { apis } from "./providers";

const webAddress = z.url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://" });
const onByDefault = z.stringbool({ error: "must be true or false" }).prefault("true");

/** Every environment variable. docs/settings.md is written from this: run `npm run docs:settings` after a change. */
export const settingsSchema = z
  .object({
    PORT: count(0, 65535).default(3000).describe("The port to listen on. 0 picks a free one."),
    HOST: z.string().default("127.0.0.1").describe("The address to listen on. `0.0.0.0` opens it to the network."),
    APP_URL: webAddress
      .refine((url) => !URL.canParse(url) || new URL(url).pathname === "/", "must have no path")
      .optional()
      .describe("The address that people open, when that is a proxy's or a host name."),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, "must look like postgresql://user:password@host:5432/database")
      .optional()
      .describe("Postgres 15 or newer, in UTF-8. Unset, Holdfast runs a private one."),
    HOLDFAST_DATA_DIR: z.string().default(".holdfast").describe("Where the private Postgres keeps its data."),
    HOLDFAST_POSTGRES_BIN: z
      .string()
      .optional()
      .describe("The folder with the private Postgres's `pg_ctl`, or `bundled` for the fallback binaries."),
    HOLDFAST_POOL_SIZE: count(2, 1000)
      .default(10)
      .describe(
        "Database connections for one process's requests, of which slow ones get half. It opens two more, for its writer and its lease.",
      ),
    HOLDFAST_CONFIG: z.string().optional().describe("The file to read in place of `holdfast.yaml`."),
    HOLDFAST_SECRET: z
      .string()
      .min(16, "must have at least 16 characters; `openssl rand -base64 32` makes a good one")
      .optional()
      .describe("Signs sessions. Unset, one is generated and kept in the database."),
    HOLDFAST_ADMIN_EMAIL: z
      .email("must be an email address")
      .optional()
      .describe("With the password, creates the first account unattended."),
    HOLDFAST_ADMIN_PASSWORD: z
      .string()
      .min(8, "must have at least 8 characters")
      .max(128, "must have at most 128 characters")
      .optional()
      .describe("That account's password. Ignored once an admin exists."),
    ...accountSettings,
    OPENAI_API_KEY: z.string().optional().describe("This or `OPENAI_BASE_URL` makes the provider `openai`."),
    OPENAI_BASE_URL: webAddress
      .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "must hold no password: use OPENAI_API_KEY")
      .optional()
      .describe("Its address, for any server other than OpenAI's."),
    OPENAI_MODEL: z.string().optional().describe("Its models, separated by commas. Unset, the server is asked."),
    OPENAI_API: z
      .enum(apis)
      .optional()
      .describe("Its dialect. Unset, `responses` for OpenAI itself and `chat` for any other address."),
    HOLDFAST_DEMO_DELAY_MS: count(0, 1000).default(30).describe("The simulated model's pause between words."),
    HOLDFAST_TITLES: onByDefault.describe(
      "`false` asks no model for the titles of new conversations: each keeps the start of its first message.",
    ),
    HOLDFAST_RECOVERY: onByDefault.describe("`false` turns automatic recovery off for everybody."),
    HOLDFAST_LAB: onByDefault.describe("`false` turns the Failure Lab off, with its page and its routes."),
    HOLDFAST_LOG_LEVEL: z
      .enum(["silent", "error", "warn", "info", "debug"])
      .default("info")
      .describe("What is logged."),
    HOLDFAST_METRICS_TOKEN: z.string().optional().describe("Turns on `/api/metrics`, and is its bearer token."),
    OTEL_EXPORTER_OTLP_ENDPOINT: webAddress.optional().describe("Turns on traces, sent to this OTLP/HTTP collector."),
    OTEL_EXPORTER_OTLP_HEADERS: z.string().optional().describe("Headers for it, as `name=value,name=value`."),
    HOLDFAST_LEASE_SECONDS: seconds(0.1).default(5).describe("How long a silent process keeps its attempts."),
    HOLDFAST_DRAIN_SECONDS: seconds(0).default(25).describe("How long live answers may go on after SIGTERM."),
    HOLDFAST_MAX_LIVE_PER_USER: count(1, 1e6).default(32).describe("Live attempts of one person."),
    HOLDFAST_MAX_LIVE: count(1, 1e6).default(2000).describe("Live attempts in one process."),
    HOLDFAST_MAX_STREAMS: count(1, 1e6)
      .default(5000)
      .describe("Open attempt streams in one process. It takes as many activity streams again."),
    HOLDFAST_MAX_FILES_MB_PER_USER: count(1, 1e7)
      .default(5000)
      .describe("Megabytes of files that one person may store."),
  })
  .superRefine(checkAccountSettings)
  .refine((settings) => !settings.HOLDFAST_ADMIN_EMAIL || settings.HOLDFAST_ADMIN_PASSWORD, {
    path: ["HOLDFAST_ADMIN_EMAIL"],
    error: "needs HOLDFAST_ADMIN_PASSWORD too",
  })
  .refine((settings) => !settings.HOLDFAST_ADMIN_PASSWORD || settings.HOLDFAST_ADMIN_EMAIL, {
    path: ["HOLDFAST_ADMIN_PASSWORD"],
    error: "needs HOLDFAST_ADMIN_EMAIL too",
  });

export type Settings = z.infer<typeof settingsSchema>;
