import { db } from "@/lib/db/client";

export type StoredPart = { attachmentId: string; number: number; place: string; text: string; picture: boolean };

/** The parts with these numbers, in order, each with its lead in front unless it follows the one before. */
export function readParts(attachmentId: string, numbers: number[]): Promise<StoredPart[]> {
  return db().$queryRaw<StoredPart[]>`
    SELECT "attachmentId", number, place, "imageType" IS NOT NULL AS picture,
      CASE WHEN number - 1 = ANY(${numbers}::int[]) THEN text ELSE concat(lead, text) END AS text
    FROM "AttachmentPart" WHERE "attachmentId" = ${attachmentId}::uuid AND number = ANY(${numbers}::int[]) ORDER BY number`;
}

export function numbersFrom(first: number, count: number): number[] {
  return Array.from({ length: Math.max(0, count) }, (_, index) => first + index);
}

/** Whole texts, by the file's id. */
export async function readTexts(ids: string[]): Promise<Map<string, string>> {
  const rows = await db().$queryRaw<{ id: string; text: string }[]>`
    SELECT "attachmentId" AS id, string_agg(text, '' ORDER BY number) AS text
    FROM "AttachmentPart" WHERE "attachmentId" = ANY(${ids}::uuid[]) GROUP BY 1`;
  return new Map(rows.map(({ id, text }) => [id, text]));
}

/**
 * The parts that best match a query, best first, ranked as BM25 ranks passages of one length: a rare term counts for
 * more, and a repeated one for a little more. No index is needed, since only these files' terms are read.
 */
export function searchParts(ids: string[], query: string, limit: number): Promise<StoredPart[]> {
  return db().$queryRaw<StoredPart[]>`
    WITH query AS MATERIALIZED (SELECT tsvector_to_array(passage_terms(${query})) AS wanted),
    hits AS (
      SELECT "attachmentId", number, cardinality(positions) AS times, count(*) OVER (PARTITION BY lexeme) AS parts
      FROM query, "AttachmentPart", unnest(ts_filter(setweight(terms, 'A', wanted), '{a}'))
      WHERE "attachmentId" = ANY(${ids}::uuid[])
    ), best AS (
      SELECT "attachmentId", number, sum(ln(1 + (total - parts + 0.5) / (parts + 0.5)) * times / (times + 1.2)) AS score
      FROM hits, (SELECT count(*)::float8 AS total FROM "AttachmentPart" WHERE "attachmentId" = ANY(${ids}::uuid[])) every
      GROUP BY 1, 2 ORDER BY score DESC, 1, 2 LIMIT ${limit}
    )
    SELECT "attachmentId", number, place, concat(lead, text) AS text, "imageType" IS NOT NULL AS picture
    FROM best JOIN "AttachmentPart" USING ("attachmentId", number) ORDER BY score DESC, 1, 2`;
}

/** A whole text as a model is given it. */
export function quoted(name: string, text: string, warning?: string | null): string {
  const note = warning ? ` note=${JSON.stringify(warning)}` : "";
  return `<file name=${JSON.stringify(name)}${note}>\n${text.trimEnd()}\n</file>`;
}
