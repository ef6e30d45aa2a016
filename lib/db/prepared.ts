import { createHash } from "node:crypto";
import { once } from "@/lib/config/once";
import { withConnection } from "./connect";
import { Prisma } from "./generated/client";

const mark = "/* prepared */";

/**
 * Marks a statement that every attempt runs, so that Postgres plans it once a connection: planning costs more than
 * running it. Such a statement must name its columns, since `*` would break it when another replica migrates.
 */
export const prepared = Prisma.raw(mark);

const names = once("preparedNames", () => ({ safe: false, bySql: new Map<string, string>() }));

/** A pooler such as PgBouncer may run the next statement on another connection. It shows by the process id it makes up. */
export async function allowPreparedIfDirect(url: string): Promise<void> {
  names().safe = await withConnection(url, async (client) => {
    const { rows } = await client.query("SELECT pg_backend_pid() AS pid");
    return "processID" in client && client.processID === rows[0].pid;
  });
}

export function keepsPlans(): boolean {
  return names().safe;
}

/** The empty name is the protocol's word for a statement that is not kept. */
export function statementName({ sql }: { sql: string }): string {
  const { safe, bySql } = names();
  if (!safe || !sql.includes(mark)) return "";
  if (!bySql.has(sql)) bySql.set(sql, createHash("sha1").update(sql).digest("hex"));
  return bySql.get(sql) ?? "";
}
