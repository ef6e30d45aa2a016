import { query } from "@/e2e/support/database";

export type Storage = { answers: number; textBytes: number; storedBytes: number; events: number; eventTableKb: number };

/** What the benchmark's answers left in Holdfast's database, per answer, with all indexes and after an ordinary vacuum. */
export async function storageOf(url: string): Promise<Storage | undefined> {
  await query(url, "VACUUM");
  const [storage] = await query<Storage>(
    url,
    `SELECT count(*)::int AS answers, avg(octet_length(text))::float AS "textBytes",
      (SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname <> 'Event')::float / count(*) AS "storedBytes",
      (SELECT count(*)::int FROM "Event") AS events, pg_total_relation_size('"Event"')::float / 1024 AS "eventTableKb"
    FROM "Attempt"`,
  );
  return storage;
}
