import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migrationsFolder } from "@/lib/cli/paths";
import { restoreBackup } from "@/lib/db/backup/restore";
import { writeBackup } from "@/lib/db/backup/write";
import { migrate } from "@/lib/db/migrate";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";

const id = crypto.randomUUID();

/** A database of version 0.1.0, in which nobody has signed on for a year. */
async function released() {
  const [url, folder] = [await createDatabase(), temporaryFolder()];
  for (const name of ["20270102000000_initial", "20270102120000_cheaper_endings"]) {
    cpSync(join(migrationsFolder, name), join(folder, name), { recursive: true });
  }
  await migrate(url, folder);
  await query(
    url,
    `INSERT INTO "User" (id, name, email, role, banned, "createdAt", "updatedAt", "signedInAt")
    SELECT id, initcap(id), id || '@example.com', role, banned, now() - age::interval, now(), now() - interval '1 year'
    FROM (VALUES ('active', 'admin', false, '2 years'), ('disabled', 'admin', true, '2 years'),
      ('demoted', 'user', false, '2 years'), ('successor', 'admin', false, '0')) people (id, role, banned, age);
    INSERT INTO "Account" (id, "userId", "accountId", "providerId", "updatedAt")
    VALUES ('1', 'active', 'active', 'credential', now()), ('2', 'demoted', 'issuer subject', 'oidc', now());

    INSERT INTO "AuditEntry" (at, actor, action, target)
    SELECT now() - interval '2 days', actor || '@example.com', 'invitation.created', target
    FROM (VALUES ('active', 'kept'), ('disabled', 'of disabled'), ('demoted', 'of demoted'), ('removed', 'of removed'),
      ('successor', 'of an earlier holder of the address'), ('disabled', 'replaced and kept'),
      ('active', 'replaced and kept'), ('active', 'replaced'), ('disabled', 'replaced')) entries (actor, target);
    INSERT INTO "Invitation" (id, email, role, hash, "expiresAt")
    SELECT gen_random_uuid(), target, 'admin', target, now() + interval '5 days' FROM "AuditEntry" GROUP BY target;

    INSERT INTO "Conversation" (id, "userId", title) VALUES ('${id}', 'active', 'Tides');
    INSERT INTO "Turn" (id, "conversationId", depth, text) VALUES ('${id}', '${id}', 0, 'hi');
    INSERT INTO "Attempt" (id, "turnId", "conversationId", "userId", kind, model, status, reason, "endedAt")
    VALUES ('${id}', '${id}', '${id}', 'active', 'initial', 'mock/model', 'interrupted', 'server_lost', now());
    INSERT INTO "ToolCall" (id, "attemptId", name, "toolId", arguments, whole, "sideEffects", state, result,
      "idempotencyKey", round, position, "textOffset", "providerCallId")
    VALUES ('${id}', '${id}', 'pay', 'pay', '{}', true, true, 'succeeded', 'Paid', 'key', 0, 0, 0, 'call');
    INSERT INTO "Share" VALUES ('${id}', '${id}', '${id}', '{${id}}', now())`,
  );
  return url;
}

async function upgraded() {
  const url = await released();
  await migrate(url, migrationsFolder);
  return url;
}

async function restored() {
  const [url, file] = [await createDatabase(), join(temporaryFolder(), "backup.zip")];
  await writeBackup(await released(), file);
  await restoreBackup(url, file, { migrationsFolder, overwrite: false, settle: "" });
  return url;
}

test.each([
  ["database", upgraded],
  ["backup", restored],
])(
  "in a released %s, the keys' clock starts now, links stay as they are, and only admins' invitations last",
  async (_kind, open) => {
    const url = await open();
    const clocks = `SELECT id, "signedOnAt" > timezone('UTC', now()) - interval '1 hour' AS fresh FROM "User"`;
    expect(await query(url, `${clocks} WHERE "signedOnAt" IS NOT NULL`)).toEqual([{ id: "demoted", fresh: true }]);
    expect(await query(url, 'SELECT email, "invitedById" FROM "Invitation" ORDER BY email')).toEqual([
      { email: "kept", invitedById: "active" },
      { email: "replaced and kept", invitedById: "active" },
    ]);
    expect(await query(url, 'SELECT title, "sharedBy", "toolCalls" FROM "Share"')).toEqual([
      {
        title: "Tides",
        sharedBy: "Active",
        toolCalls: {
          [id]: { state: "succeeded", result: "Paid", heard: false, resolved: false, noEffect: false, reruns: 0 },
        },
      },
    ]);
  },
);
