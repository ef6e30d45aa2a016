import { hash } from "node:crypto";
import type { ClientBase } from "pg";
import { once } from "@/lib/config/once";
import { Prisma } from "./generated/client";

// Planning a statement costs Postgres more than running it, so it keeps the plans of those that every attempt runs.
// That saves a fifth of the CPU under heavy load. Nothing else depends on it.

const mark = "/* prepared */";

/** Put this in a statement to have it prepared. It must then name its columns: `*` breaks when a replica migrates. */
export const prepared = Prisma.raw(mark);

const server = once("preparedStatements", () => ({ keepsPlans: false, names: new Map<string, string>() }));

/** A pooler such as PgBouncer may run the next statement on another connection. It shows by the process id it makes up. */
export async function detectPooler(client: ClientBase): Promise<void> {
  const { rows } = await client.query("SELECT pg_backend_pid() AS pid");
  server().keepsPlans = "processID" in client && client.processID === rows[0].pid;
}

/** A plan that is kept must not be the scan that suits a table while it is small. The penalty would set off JIT. */
export async function forbidScans(client: ClientBase): Promise<void> {
  if (server().keepsPlans) await client.query("SET enable_seqscan = off; SET jit = off");
}

/** The empty name is the protocol's word for a statement that is not kept. */
export function statementName({ sql }: { sql: string }): string {
  const { keepsPlans, names } = server();
  if (!keepsPlans || !sql.includes(mark)) return "";
  const name = names.get(sql) ?? hash("sha1", sql);
  names.set(sql, name);
  return name;
}
