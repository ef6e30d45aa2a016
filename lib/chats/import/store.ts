import { z } from "zod";
import { batches } from "@/lib/chats/export/batches";
import { type ChatDocument, ownOrigin } from "@/lib/chats/export/document";
import { db, type Queryable } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { type Rows, requestKeyOf } from "./to-rows";

const uuid = z.guid();

/** For each chat, the id of the person's conversation that it began as, or that an earlier import made of it. */
export async function findCopies(userId: string, chats: ChatDocument[]): Promise<(string | undefined)[]> {
  const ownIds = chats.map(({ origin }) => uuid.safeParse(origin.replace(ownOrigin, "")).data);
  const keys = chats.map(requestKeyOf);
  const found = await db().conversation.findMany({
    where: { userId, OR: [{ id: { in: ownIds.filter((id) => id !== undefined) } }, { requestKey: { in: keys } }] },
    select: { id: true, requestKey: true },
  });
  return keys.map((key, index) => {
    const copy = found.find(({ id }) => id === ownIds[index]) ?? found.find(({ requestKey }) => requestKey === key);
    return copy?.id;
  });
}

/** Stores some chats in one transaction. */
export async function storeChats(userId: string, chats: Rows[]): Promise<void> {
  await db().$transaction(
    async (tx) => {
      // Two imports of one file, on any replicas, take turns.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('import'), hashtext(${userId}))`;
      const tables = {
        Conversation: chats.flatMap(({ conversation, isNew }) => (isNew ? conversation : [])),
        Turn: chats.flatMap(({ turns }) => turns),
        Attempt: chats.flatMap(({ attempts }) => attempts),
        ToolCall: chats.flatMap(({ calls }) => calls),
      };
      for (const [name, rows] of Object.entries(tables)) await insert(tx, name, rows);
      for (const chat of chats) if (!chat.isNew && chat.attempts.length > 0) await markGrown(tx, chat);
    },
    { timeout: 600_000 },
  );
}

/** As JSON, which costs a fraction of what `createMany` spends on a parameter for each cell. */
async function insert(tx: Queryable, name: string, rows: object[]): Promise<void> {
  const table = Prisma.raw(`"${name}"`);
  // Every row of a table is made with the same keys.
  const columns = Prisma.raw(`"${Object.keys(rows[0] ?? {}).join('", "')}"`);
  for (const batch of batches(encoded(rows), (json) => json.length)) {
    const json = `[${batch.join()}]`;
    await tx.$executeRaw`
      INSERT INTO ${table} (${columns})
      SELECT ${columns} FROM json_populate_recordset(NULL::${table}, ${json}::text::json) ON CONFLICT DO NOTHING`;
  }
}

function* encoded(rows: object[]): Generator<string> {
  for (const row of rows) yield JSON.stringify(row);
}

/** The tip moves only from where it was at the comparison: the person may have sent a message since. */
async function markGrown(tx: Queryable, { conversation, replacesHead }: Rows): Promise<void> {
  const { id, headAttemptId, updatedAt } = conversation;
  await tx.conversation.updateMany({ where: { id, updatedAt: { lt: updatedAt } }, data: { updatedAt } });
  if (replacesHead === undefined) return;
  await tx.conversation.updateMany({ where: { id, headAttemptId: replacesHead }, data: { headAttemptId } });
}
