import pg from "pg";
import { Random } from "@/e2e/chaos/random";
import type { App } from "@/e2e/support/app";
import { ADMIN } from "@/lib/testing/client";
import { hanCharacters, prose, words } from "./text";

/** Each turn takes one of these questions and answers, and each answer a second half from another. */
export type Phrases = { question: string; answer: string }[];

/** Short, so that a million can be indexed in a minute or two. One in twenty is in Han characters. */
export function shortPhrases(): Phrases {
  const random = new Random("short");
  return Array.from({ length: 10_000 }, () => {
    const say = random.chance(5) ? hanCharacters : words;
    return { question: say(random, random.between(3, 8)), answer: `${say(random, random.between(3, 10))}. ` };
  });
}

export function longPhrases(): Phrases {
  const random = new Random("long");
  return Array.from({ length: 1000 }, () => ({ question: words(random, 20), answer: prose(random, 300) }));
}

/** It is in five of the admin's answers, however many there are. */
export const rareWord = "quixotic";

type Chats = { chats: number; turns: number; phrases: Phrases; people?: number };

/** Finished chats, dealt in turn to the first `people` accounts, of which the admin's is the first. */
export async function seedChats(app: App, { chats, turns, phrases, people = 1 }: Chats): Promise<void> {
  // Building a search index afterwards is quicker than growing it, and the two can be built side by side.
  const indexes = await app.query<{ name: string; sql: string }>(
    `SELECT indexname AS name, indexdef AS sql FROM pg_indexes WHERE schemaname = 'public' AND indexdef LIKE '%USING gin%'`,
  );
  for (const { name } of indexes) await app.query(`DROP INDEX "${name}"`);
  const id = (kind: string, n: string): string => `md5('${kind}' || ${n})::uuid`;
  const phrase = (salt: number): string => `abs(hashint4extended(n, ${salt}) % ${phrases.length}) + 1`;
  const rareEvery = Math.ceil(chats / people / 5) * people * turns;
  const prepare = `
    SET session_replication_role = replica; SET work_mem = '64MB'; SET jit = off;
    CREATE TEMP TABLE phrase AS SELECT * FROM ROWS FROM (
      json_to_recordset(${pg.escapeLiteral(JSON.stringify(phrases))}) AS (question text, answer text)
    ) WITH ORDINALITY;
    ANALYZE phrase;
    CREATE TEMP VIEW place AS SELECT n, n / ${turns} AS chat, n % ${turns} AS depth,
      (ARRAY(SELECT id FROM "User" ORDER BY "createdAt"))[n / ${turns} % ${people} + 1] AS person,
      timezone('UTC', now()) - (${chats * turns} - n) * interval '1 minute' AS at
    FROM generate_series(0, ${chats * turns - 1}) n;`;
  const inserts = [
    `INSERT INTO "Conversation" (id, "userId", title, "headAttemptId", "createdAt", "updatedAt")
     SELECT ${id("chat", "chat")}, person, left(question, 40), ${id("attempt", "n")}, at, at
     FROM place JOIN phrase ON ordinality = ${phrase(1)} WHERE depth = ${turns - 1};
     INSERT INTO "Turn" (id, "conversationId", "followsId", depth, text, "createdAt")
     SELECT ${id("turn", "n")}, ${id("chat", "chat")}, CASE WHEN depth > 0 THEN ${id("attempt", "n - 1")} END, depth, question, at
     FROM place JOIN phrase ON ordinality = ${phrase(1)}`,
    `INSERT INTO "Attempt" (id, "turnId", "conversationId", "userId", kind, model, status, text, "createdAt", "endedAt")
     SELECT ${id("attempt", "n")}, ${id("turn", "n")}, ${id("chat", "chat")}, person, 'initial', 'mock/m', 'completed',
       a.answer || b.answer || CASE WHEN n % ${rareEvery} = 0 THEN '${rareWord}' ELSE '' END, at, at
     FROM place JOIN phrase a ON a.ordinality = ${phrase(1)} JOIN phrase b ON b.ordinality = ${phrase(2)}`,
  ];
  await Promise.all(inserts.map((sql) => app.query(prepare + sql)));
  await Promise.all(
    indexes.map(({ name, sql }) => app.query(`${sql}; ALTER INDEX "${name}" ALTER COLUMN 1 SET STATISTICS 0`)),
  );
  await app.query("VACUUM ANALYZE");
}

/** Accounts that cannot sign in, each with a hundred audit entries. */
export async function seedPeople(app: App, count: number): Promise<void> {
  await app.query(`
    INSERT INTO "User" (id, name, email, role, "createdAt", "updatedAt")
    SELECT md5(n::text), 'Person ' || n, 'person' || n || '@example.com', 'user', "createdAt" + interval '1 second', "updatedAt"
    FROM generate_series(1, ${count}) n, "User" WHERE email = '${ADMIN.email}';
    INSERT INTO "AuditEntry" (actor, action, target)
    SELECT email, (ARRAY['user.signed_in', 'share.created', 'tool.approved'])[n % 3 + 1], md5(email || n)
    FROM generate_series(1, 100) n, "User" ORDER BY n;
    ANALYZE`);
}
