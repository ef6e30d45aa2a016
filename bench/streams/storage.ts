import { Random } from "@/e2e/chaos/random";
import { query } from "@/lib/testing/database";
import { prose } from "../wide/text";
import { readAnswer } from "./client";
import type { Testbed } from "./load";
import type { Server } from "./targets";

export type Storage = { bytesPerTextByte: number; fixedBytes: number; eventRows: number };

const answers = 200;
const [short, long] = [1000, 10_000];

/** How the database grows with an answer, indexes and all: a line through the growth at two lengths of text. */
export async function storageOf({ model: { provider } }: Testbed, server: Server): Promise<Storage> {
  const random = new Random("storage");
  const read = async (sql: string): Promise<number> => Number((await query(server.databaseUrl, sql))[0]?.value);
  const size = async (): Promise<number> => {
    await query(server.databaseUrl, "VACUUM FULL");
    return read("SELECT sum(pg_total_relation_size(relid)) AS value FROM pg_stat_user_tables");
  };
  const growthWith = async (length: number): Promise<number> => {
    provider.onRequest((exchange) => exchange.text(prose(random, length).slice(0, length)).finish());
    const before = await size();
    for (let index = 0; index < answers; index++)
      await readAnswer((await server.newChat(index)).post("Hello"), () => {});
    return ((await size()) - before) / answers;
  };

  const eventRows = await read('SELECT count(*) AS value FROM "Event"');
  const [small, large] = [await growthWith(short), await growthWith(long)];
  const bytesPerTextByte = (large - small) / (long - short);
  return { bytesPerTextByte, fixedBytes: small - bytesPerTextByte * short, eventRows };
}
