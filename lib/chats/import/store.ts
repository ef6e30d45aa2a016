import { claimAttachments } from "@/lib/attachments/store";
import { db, type Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import type { Rows } from "./to-rows";

/** Preparing a statement blocks the process, so no statement is large enough for live answers to feel it. */
const rowsPerStatement = 200;

/** Stores some chats in one transaction, and gives those that brought something new. */
export function storeChats(userId: string, chats: Rows[]): Promise<Rows[]> {
  return db().$transaction(
    async (tx) => {
      // Two imports of one file, on any replicas, take turns.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('import'), hashtext(${userId}))`;
      const ids = chats.flatMap(({ conversation, originId }) => [conversation.id, originId ?? conversation.id]);
      const found = await tx.conversation.findMany({ where: { userId, id: { in: ids } }, select: { id: true } });
      const present = new Set<string | undefined>(found.map(({ id }) => id));

      const foreign = chats.filter(({ originId }) => !present.has(originId));
      const added = foreign.filter(({ conversation }) => !present.has(conversation.id));
      const grown: Rows[] = [];
      for (const chat of foreign) if (present.has(chat.conversation.id) && (await hasGrown(tx, chat))) grown.push(chat);

      const stored = [...added, ...grown];
      const tables = {
        Conversation: added.map(({ conversation }) => conversation),
        Turn: stored.flatMap(({ turns }) => turns),
        Attempt: stored.flatMap(({ attempts }) => attempts),
        ToolCall: stored.flatMap(({ calls }) => calls),
      };
      for (const [name, rows] of Object.entries(tables)) await insert(tx, name, rows);
      for (const { conversation, uploadedIds } of stored) {
        await claimAttachments(tx, { userId, conversationId: conversation.id }, uploadedIds);
      }
      for (const chat of grown) await moveHead(tx, chat);
      return stored;
    },
    { timeout: 120_000 },
  );
}

/** As one JSON value, which costs a fraction of what `createMany` spends on a parameter for each cell. */
async function insert(tx: Queryable, name: string, rows: object[]): Promise<void> {
  const table = Prisma.raw(`"${name}"`);
  const columns = Prisma.raw([...new Set(rows.flatMap(Object.keys))].map((key) => `"${key}"`).join());
  for (let start = 0; start < rows.length; start += rowsPerStatement) {
    const json = JSON.stringify(rows.slice(start, start + rowsPerStatement));
    await tx.$executeRaw`
      INSERT INTO ${table} (${columns})
      SELECT ${columns} FROM json_populate_recordset(NULL::${table}, ${json}::text::json) ON CONFLICT DO NOTHING`;
  }
}

/**
 * A later export of a chat that went on in the other product. If it shares no turn with ours, it is the same chat by
 * way of another account, under other ids.
 */
async function hasGrown(tx: Queryable, { turns, attempts }: Rows): Promise<boolean> {
  const [known] = await tx.$queryRaw<[{ turns: number; attempts: number }]>`SELECT
    (SELECT count(*)::int FROM "Turn" WHERE id = ANY(${turns.map(({ id }) => id)}::uuid[])) AS turns,
    (SELECT count(*)::int FROM "Attempt" WHERE id = ANY(${attempts.map(({ id }) => id)}::uuid[])) AS attempts`;
  return known.turns > 0 && known.attempts < attempts.length;
}

/** To the new messages, unless the person has gone on with the chat here. */
async function moveHead(tx: Queryable, { conversation }: Rows): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Conversation" c SET "headAttemptId" = ${conversation.headAttemptId}::uuid,
      "updatedAt" = greatest(c."updatedAt", timezone('UTC', ${conversation.updatedAt}::timestamptz))
    FROM "Attempt" head
    WHERE c.id = ${conversation.id}::uuid AND head.id = c."headAttemptId" AND head.diagnostics ? 'importedFrom'`;
}
