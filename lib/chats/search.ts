import { db, type Queryable } from "@/lib/db/client";
import { Prisma, type Conversation as Row } from "@/lib/db/generated/client";
import { toPlainText } from "@/lib/markdown/convert";
import { lex } from "@/lib/markdown/lex";
import type { ConversationList, Hit, Place } from "@/lib/protocol/conversation";
import { notFound } from "@/lib/protocol/error";
import { anyApostrophe, anySpace, termsOf, termsPattern } from "@/lib/protocol/search";
import { cleanText } from "@/lib/protocol/text";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { readCursor, toPage, toSummary } from "./list";
import { chatOrigins } from "./origin";
import { searchTransaction } from "./search-transaction";

// The index (see the end of the first migration) only narrows down the messages. Whether one matches is read from its text.

const perPage = 20;
/** With more candidates than this the words are common, and reading the newest conversations finds them sooner. */
const maxCandidates = 5000;

type Found = Row & { turnId: string | null; attemptId: string | null; isAnswer: boolean; excerpt: string | null };

/** Conversations whose title, or one of whose messages, holds every word of `q` at the start of a word. Newest first. */
export async function searchConversations(
  userId: string,
  q: string,
  cursor: string | undefined,
  signal: AbortSignal,
): Promise<ConversationList> {
  const [before = "infinity", beforeId = null] = readCursor(cursor) ?? [];
  const patterns = patternsOf(q);
  const matches = (column: Prisma.Sql): Prisma.Sql => matchesAll(column, patterns);

  const search = async (tx: Queryable): Promise<Found[]> => {
    // The planner cannot know what a message's keys cost, and would work them out again where it saves a little memory.
    await tx.$executeRaw`
      SELECT set_config('enable_seqscan', 'off', true), set_config('work_mem', '64MB', true), set_config('jit', 'off', true)`;
    const turns = await candidates(tx, q, Prisma.sql`"Turn"`, Prisma.sql`search_keys(text)`, []);
    const attempts = await candidates(tx, q, Prisma.sql`"Attempt"`, Prisma.sql`search_keys(text) || "userId"`, [
      userId,
    ]);
    // Postgres ignores a cancellation that arrives between two statements.
    signal.throwIfAborted();
    return tx.$queryRaw<Found[]>`
      SELECT c.*, hit."turnId", hit."attemptId", hit."isAnswer", substr(hit.text, greatest(at - 300, 1), 900) AS excerpt
      FROM (
        SELECT * FROM "Conversation"
        WHERE "userId" = ${userId} AND origin = ANY(${chatOrigins}) AND ("updatedAt", id) < (${before}::timestamp, ${beforeId}::uuid)
        ORDER BY "updatedAt" DESC, id DESC OFFSET 0
      ) c LEFT JOIN LATERAL (
        SELECT t.id AS "turnId", NULL::uuid AS "attemptId", false AS "isAnswer", t.text FROM ${newestTurns(turns)} t
        WHERE ${matches(Prisma.sql`t.text`)}
        UNION ALL
        -- An attempt that did not complete is on screen whenever its turn is.
        SELECT t.id, CASE WHEN a.status = 'completed' THEN a.id END, true, a.text
        FROM ${newestTurns(attempts)} t,
          LATERAL (SELECT id, status, text FROM "Attempt" WHERE "turnId" = t.id ORDER BY "createdAt" DESC OFFSET 0) a
        WHERE ${matches(Prisma.sql`a.text`)}
        LIMIT 1
      ) hit ON true, regexp_instr(lower(hit.text COLLATE search), ${patterns[0]}) at
      WHERE hit."turnId" IS NOT NULL OR ${matches(Prisma.sql`c.title`)}
      ORDER BY c."updatedAt" DESC, c.id DESC LIMIT ${perPage + 1}`;
  };
  const found = await inSlowQueue(userId, () => searchTransaction(search, signal), signal);
  return toPage(
    found.map((row) => ({ ...toSummary(row), hit: toHit(row, q) })),
    perPage,
  );
}

/** Every place in one conversation that matches, on any branch, oldest first. */
export async function searchWithin(userId: string, id: string, q: string, signal: AbortSignal): Promise<Place[]> {
  if (!(await db().conversation.count({ where: { id, userId } }))) throw notFound("conversation");
  if (q === "") return [];
  const patterns = patternsOf(q);
  const search = (tx: Queryable): Promise<{ turnId: string; attemptId: string | null }[]> => tx.$queryRaw`
    SELECT t.id AS "turnId", hit.id AS "attemptId" FROM "Turn" t, LATERAL (
      SELECT NULL::uuid AS id, NULL::timestamp AS at WHERE ${matchesAll(Prisma.sql`t.text`, patterns)}
      UNION
      SELECT CASE WHEN status = 'completed' THEN id END, CASE WHEN status = 'completed' THEN "createdAt" END
      FROM "Attempt" WHERE "turnId" = t.id AND ${matchesAll(Prisma.sql`text`, patterns)}
    ) hit
    WHERE t."conversationId" = ${id}::uuid ORDER BY t."createdAt", hit.at NULLS FIRST`;
  const found = await inSlowQueue(userId, () => searchTransaction(search, signal), signal);
  return found.map(({ turnId, attemptId }) => ({ turnId, attemptId: attemptId ?? undefined }));
}

function patternsOf(q: string): Prisma.Sql[] {
  return termsOf(q).map(
    (term) => Prisma.sql`replace(replace(search_pattern(${term}), ' ', ${anySpace}), ${"\\'"}, ${anyApostrophe})`,
  );
}

function matchesAll(column: Prisma.Sql, patterns: Prisma.Sql[]): Prisma.Sql {
  return Prisma.sql`lower(${column} COLLATE search) ~ ALL (ARRAY[${Prisma.join(patterns)}])`;
}

/** The newest match is the likeliest to be on the current branch. OFFSET puts the sort before the reading of texts. */
function newestTurns(condition: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT id, text FROM "Turn" WHERE ${condition} AND "conversationId" = c.id ORDER BY "createdAt" DESC OFFSET 0
  )`;
}

/** A condition on the conversation `c`: that the index allows it a matching message in this table. */
async function candidates(
  tx: Queryable,
  q: string,
  table: Prisma.Sql,
  indexed: Prisma.Sql,
  owner: string[],
): Promise<Prisma.Sql> {
  const keys = Prisma.sql`(${indexed}) COLLATE "C"`;
  const [{ ids }] = await tx.$queryRaw<[{ ids: string | null }]>`
    SELECT CASE WHEN search_keys(${q}) <> '{}' AND count(*) <= ${maxCandidates}
      THEN coalesce(array_agg(DISTINCT "conversationId"), '{}')::text END AS ids
    FROM (
      SELECT "conversationId" FROM ${table}
      WHERE search_keys(${q}) <> '{}' AND text <> ''
        AND (${keys} @> (search_keys(${q}) || ${owner}::text[]) OR ${keys} @> ('{*}' || ${owner}::text[]))
      LIMIT ${maxCandidates + 1}
    ) messages`;
  // The ids must reach the planner as a constant, which it hashes. A cast from text is redone for every conversation.
  return ids === null ? Prisma.sql`true` : Prisma.sql`c.id = ANY(${ids}::uuid[])`;
}

function toHit({ turnId, attemptId, isAnswer, excerpt }: Found, q: string): Hit | undefined {
  if (turnId === null || excerpt === null) return undefined;
  const pattern = termsPattern(termsOf(q).slice(0, 1));
  const shown = isAnswer ? toPlainText(lex(excerpt)) : excerpt;
  // The word may be in the address of a link.
  const text = (shown.search(pattern) < 0 ? excerpt : shown).replace(/\s+/g, " ").trim();
  const start = Math.max(text.search(pattern) - 39, 0);
  const snippet = (start > 0 ? "…" : "") + cleanText(text.slice(start, start + 200));
  return { snippet, place: { turnId, attemptId: attemptId ?? undefined } };
}
