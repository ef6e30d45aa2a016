import { chromium } from "@playwright/test";
import { startApp } from "@/e2e/support/app";
import { findBrowser, QUIET_BROWSER } from "@/e2e/support/browser";
import { shareSession } from "@/e2e/support/fixtures";
import { Prisma } from "@/lib/db/generated/client";
import { query } from "@/lib/testing/database";
import { addToDailyRows } from "@/lib/usage/roll-up";
import { markdownTable, type Spread, spread, spreadText } from "./statistics";
import type { Suite } from "./suite";

/** Adds people, and the simulated records of their attempts with four models over the last 90 days, rolled up. */
async function seedRecords(databaseUrl: string, people: number, attempts: number): Promise<void> {
  await query(
    databaseUrl,
    `INSERT INTO "User" (id, name, email, role, "updatedAt")
    SELECT 'seeded-' || n, 'Person ' || n, 'person' || n || '@example.com', 'user', now() FROM generate_series(1, $1) n`,
    [people],
  );
  await query(
    databaseUrl,
    `WITH endings (share, status, reason, outcome, terminal) AS (VALUES
      (numrange(0, 0.93), 'completed', NULL, 'message', 'response.completed'),
      (numrange(0.93, 0.933), 'completed', NULL, 'empty', 'response.completed'),
      (numrange(0.933, 0.945), 'incomplete', 'max_output_tokens', NULL, 'response.incomplete'),
      (numrange(0.945, 0.958), 'interrupted', 'no_terminal', NULL, NULL),
      (numrange(0.958, 0.965), 'interrupted', 'connection_lost', NULL, NULL),
      (numrange(0.965, 0.975), 'failed_before_output', 'http_error', NULL, NULL),
      (numrange(0.975, 1), 'cancelled', 'stopped_by_user', NULL, NULL)
    ), draws AS MATERIALIZED (
      SELECT n, random()::numeric AS luck, random() < 0.02 AS continues, floor(random() * 4000) AS input,
        floor(random() * 900) AS output
      FROM (SELECT setseed(0.5)) seed, generate_series(1, $2) n
    )
    INSERT INTO "AttemptRecord" (
      id, "endedAt", "userId", model, staged, kind, continues, status, reason, outcome, "terminalType", "responseId",
      "lastSeq", characters, "firstDeltaMs", "silenceMs", "reusedCalls", "inputTokens", "outputTokens", estimated, cost, pending
    )
    SELECT md5(n::text)::uuid, timezone('UTC', now()) - interval '89 days' * (1 - n::float8 / $2),
      'seeded-' || 1 + floor(random() * $1::int), 'simulated/' || (ARRAY['large', 'small', 'fast', 'local'])[1 + n % 4], false,
      (CASE WHEN continues THEN 'continue' ELSE 'initial' END)::"AttemptKind", continues, status::"Status", reason, outcome,
      terminal, 'resp_' || md5(n::text), output / 3,
      CASE WHEN outcome = 'empty' OR reason = 'http_error' THEN 0 ELSE output * 4 END,
      floor(exp(4 + 2.5 * (random() + random()))), floor(exp(2 + 7 * random() * random())), (random() < 0.001)::int,
      input, output, terminal IS NULL, (input + output * 5) / 1e6, false
    FROM draws, LATERAL (SELECT * FROM endings WHERE share @> luck LIMIT 1) ending`,
    [people, attempts],
  );
  const rollUp = addToDailyRows(Prisma.sql`SELECT * FROM "AttemptRecord" WHERE "userId" LIKE 'seeded-%'`);
  await query(databaseUrl, rollUp.text, rollUp.values);
  await query(
    databaseUrl,
    `INSERT INTO "AuditEntry" (actor, action)
    SELECT email, 'sign-in.succeeded' FROM generate_series(1, 90) day, "User" WHERE id LIKE 'seeded-%'`,
  );
  await query(databaseUrl, "VACUUM ANALYZE");
}

// The first has nothing to show: it is what the browser and the shell cost by themselves.
const pages = [
  "/admin?range=2001-01",
  "/admin",
  "/admin?range=24h",
  "/admin?range=90d",
  "/admin/usage",
  "/admin/usage?range=90d",
  "/admin/people",
  "/admin/models",
  "/admin/audit",
];
const loaded = `section:has(select):not(:has([aria-label=Loading])),
  table:is([aria-label=People], [aria-label=Models], [aria-label^=Audit])`;
const requests = [
  "reliability?range=24h",
  "reliability?range=90d",
  "reliability/csv?range=90d",
  "reliability/attempts?range=90d&figure=interruptedWithText",
  // No attempt took that long, so every record is read.
  "reliability/attempts?range=90d&figure=firstDelta&value=10",
  "usage?range=30d",
  "usage?range=90d",
  "usage/csv?range=90d",
  "people?q=person9",
  // Nothing matches, so every entry is read.
  "audit?q=nobody",
].map((path) => `/api/admin/${path}`);

/** A page is timed from navigation until its figures are in the document. */
export const admin: Suite = async ({ runs }) => {
  const app = await startApp();
  console.error("Seeding 1,000 people and 1,000,000 attempts…");
  await seedRecords(app.databaseUrl, 1000, 1_000_000);
  const client = await app.admin();
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
  const data: Record<string, Spread> = {};
  try {
    const page = await browser.newPage({ baseURL: app.url });
    await shareSession(page.context(), client);
    const load = async (path: string): Promise<void> => {
      if (pages.includes(path)) {
        await page.goto(path, { waitUntil: "commit" });
        await page.waitForFunction((selector) => document.querySelector(selector), loaded);
        return;
      }
      const response = await client.fetch(path);
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${text}`);
    };
    for (const path of [...requests, ...pages]) {
      const times: number[] = [];
      // The first run, which loads the code, is left out.
      for (let run = 0; run <= runs; run++) {
        const start = performance.now();
        await load(path);
        times.push(performance.now() - start);
      }
      data[path] = spread(times.slice(1));
    }
  } finally {
    await browser.close();
    await app.stop();
  }
  const rows = Object.entries(data).map(([path, times]) => [`\`${path}\``, spreadText(times)]);
  return { data, report: markdownTable(["1,000 people, 1,000,000 attempts", "ms"], rows) };
};
