import type pg from "pg";
import { SetupError } from "@/lib/config/setup-error";
import { listTables, ofExtension, quoted, tableNames } from "./catalogue";

/** What a first start writes by itself. */
const withoutData = ["_prisma_migrations", "Setting", "Lease"];

/** Leaves the schema empty, or refuses. The caller's transaction can still undo it. */
export async function makeRoom(client: pg.Client, overwrite: boolean): Promise<void> {
  const tables = await listTables(client);
  if (tables.length === 0) return;
  const names = tables.map(({ name }) => name);
  if (!withoutData.every((name) => names.includes(name))) {
    throw new SetupError("This database holds another application's tables. Give Holdfast a database of its own.");
  }
  const hasRows = async (from: string): Promise<boolean> =>
    (await client.query(`SELECT FROM ${from} LIMIT 1`)).rows.length > 0;
  if (await hasRows(`"Lease" WHERE "expiresAt" > clock_timestamp()`)) {
    throw new SetupError("Holdfast is running on this database. Stop every replica, then restore.");
  }
  await client.query(`LOCK TABLE ${tableNames(tables)}`);
  for (const name of overwrite ? [] : names) {
    if (withoutData.includes(name) || !(await hasRows(quoted(name)))) continue;
    throw new SetupError("This database is not empty. To replace all that it holds, add --overwrite.");
  }

  // Not DROP SCHEMA, which would take an administrator's grants and extensions with it.
  await client.query(`DROP TABLE ${tableNames(tables)} CASCADE`);
  const { rows } = await client.query<{ object: string }>(`
    SELECT object FROM (
      SELECT oid, pronamespace, 'ROUTINE IF EXISTS ' || oid::regprocedure FROM pg_proc
      UNION ALL SELECT oid, typnamespace, 'TYPE IF EXISTS ' || oid::regtype FROM pg_type WHERE typtype IN ('e', 'd')
      UNION ALL SELECT oid, relnamespace, 'SEQUENCE IF EXISTS ' || oid::regclass FROM pg_class WHERE relkind = 'S'
    ) AS o (oid, schema, object)
    WHERE schema = to_regnamespace(quote_ident(current_schema())) AND NOT ${ofExtension("o.oid")}`);
  for (const { object } of rows) await client.query(`DROP ${object} CASCADE`);
}
