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
  const { rows } = await client.query<{ type: string; identity: string }>(`
    SELECT type, identity FROM pg_depend d, pg_identify_object(classid, objid, 0)
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid = to_regnamespace(quote_ident(current_schema()))
      AND deptype = 'n' AND type <> 'extension' AND NOT ${ofExtension("d.objid")}`);
  for (const { type, identity } of rows) await client.query(`DROP ${type} IF EXISTS ${identity} CASCADE`);
}
