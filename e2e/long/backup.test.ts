import { afterAll, expect, test } from "vitest";
import { startBillingServer } from "@/lib/testing/billing-server";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { startProvider } from "@/lib/testing/provider";
import { startApp } from "../support/app";
import { launch } from "../support/launch";

const [provider, billing] = await Promise.all([startProvider(), startBillingServer()]);
afterAll(() => [provider.close(), billing.close()]);
const yaml = {
  providers: [{ id: "mock", api: "responses", baseUrl: provider.baseUrl, models: ["m"] }],
  mcpServers: [{ id: "billing", url: billing.url }],
};

async function holdfast(args, DATABASE_URL) {
  const command = launch(args, temporaryFolder(), { DATABASE_URL });
  return { code: await command.exited, output: command.output().trim() };
}

test("a backup taken during live answers restores with every chat whole and nothing left live", async () => {
  const app = await startApp({ yaml });
  const client = await app.admin();
  const read = (id, from = client) => from.get(`/api/attempts/${id}`);
  const reaches = (id, expected) => expect.poll(() => read(id)).toMatchObject(expected);

  const done = await client.ask("finish");
  (await provider.next()).text("Whole.").finish();
  await client.ended(done.id);
  const live = await client.ask("stream");
  const stream = (await provider.next()).text("Seen before the backup.");
  await reaches(live.id, { text: "Seen before the backup." });
  const waiting = await client.ask("charge");
  (await provider.next()).call("charge", { customer: "Acme" }).finish();
  await reaches(waiting.id, { status: "awaiting_approval" });

  const { id: conversationId } = (await client.get("/api/conversations")).conversations[1];
  const { turns } = await client.get(`/api/conversations/${conversationId}/export`);
  expect(turns[0].attempts).toMatchObject([{ status: "streaming", text: "Seen before the backup.", endedAt: null }]);

  // Answers begin, grow and end all through the backup, so tables read at different moments would not fit together.
  provider.onRequest((exchange) => exchange.text("Short ", "answer.").finish());
  let backingUp = true;
  const churn = async () => {
    while (backingUp) (await client.ended((await client.ask("again")).id)) && stream.text(".");
  };
  const churning = churn();
  const backup = await holdfast(["backup", temporaryFolder()], app.databaseUrl);
  backingUp = false;
  await churning;
  expect(backup).toEqual({ code: 0, output: expect.stringMatching(/holdfast-[\dT-]+Z\.zip$/) });

  const target = await createDatabase();
  const [refused, restored] = await Promise.all([
    holdfast(["restore", backup.output, "--overwrite"], app.databaseUrl),
    holdfast(["restore", backup.output], target),
  ]);
  expect(refused).toEqual({ code: 1, output: expect.stringContaining("is running") });
  expect(restored).toEqual({ code: 0, output: expect.stringContaining("Restored") });
  const leftovers = `SELECT id FROM "Attempt" WHERE "endedAt" IS NULL UNION ALL SELECT "attemptId" FROM "Event"
    UNION ALL SELECT "headAttemptId" FROM "Conversation" WHERE "headAttemptId" NOT IN (SELECT id FROM "Attempt")`;
  expect(await query(target, leftovers)).toEqual([]);

  const copy = client.on((await app.replica({ DATABASE_URL: target })).url);
  for (const { id, text, status } of await query(target, `SELECT * FROM "Attempt"`)) {
    const original = await read(id);
    if (status === "completed") expect(await read(id, copy)).toEqual(original);
    else expect(original.text.startsWith(text)).toBe(true);
  }
  expect(await read(done.id, copy)).toMatchObject({ status: "completed", text: "Whole." });
  const cut = { status: "interrupted", reason: "unfinished_in_backup" };
  expect(await read(live.id, copy)).toMatchObject({ ...cut, text: expect.stringMatching(/^Seen before the backup\./) });
  const parked = await read(waiting.id, copy);
  expect(parked).toMatchObject({
    ...cut,
    actions: ["retry", "resolve"],
    toolCalls: [{ state: "unknown", approval: null }],
  });

  expect(billing.runsFor("Acme")).toHaveLength(0);
  await copy.post(`/api/tool-calls/${parked.toolCalls[0].id}/rerun`);
  expect(billing.runsFor("Acme")).toHaveLength(1);
}, 120_000);

test("run in the wrong folder, backup fails instead of saving an empty database", async () => {
  expect(await holdfast(["backup", "backup.zip"])).toEqual({
    code: 1,
    output: expect.stringContaining("There is no database"),
  });
});
