import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stopAttempt } from "@/lib/attempts/commands";
import { Runtime } from "@/lib/attempts/runtime";
import { migrationsFolder } from "@/lib/cli/paths";
import { config } from "@/lib/config";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { migrate } from "./migrate";

test("an answer that was live under the first schema ends whole under the newest", async () => {
  const [url, folder, id] = [await createDatabase(), temporaryFolder(), crypto.randomUUID()];
  const [first] = readdirSync(migrationsFolder).sort();
  cpSync(join(migrationsFolder, first), join(folder, first), { recursive: true });
  await migrate(url, folder);
  await query(
    url,
    `INSERT INTO "User" (id, name, email, "updatedAt") VALUES ('person', 'Test user', 'person@example.com', now());
    INSERT INTO "Conversation" (id, "userId") VALUES ('${id}', 'person');
    INSERT INTO "Turn" (id, "conversationId", depth, text) VALUES ('${id}', '${id}', 0, 'hi');
    INSERT INTO "Attempt" (id, "turnId", "conversationId", "userId", kind, model, status, "lastSeq")
    VALUES ('${id}', '${id}', '${id}', 'person', 'initial', 'mock/model', 'streaming', 1);
    INSERT INTO "Event" VALUES ('${id}', 1, '{"type": "text.delta", "delta": "one"}')`,
  );

  await migrate(url, migrationsFolder);
  Object.assign(config().settings, { DATABASE_URL: url, HOLDFAST_LOG_LEVEL: "silent" });
  expect(await stopAttempt(new Runtime(), "person", id)).toMatchObject({
    status: "cancelled",
    text: "one",
    lastSeq: 2,
  });
  expect(await query(url, 'SELECT FROM "Event"')).toEqual([]);
});
