import pg from "pg";

export type Table = { name: string; columns: string[] };

export const quoted = pg.escapeIdentifier;

/** SQL: true for an object that an extension owns, which is the extension's to make and to drop. */
export function ofExtension(oid: string): string {
  return `EXISTS (SELECT FROM pg_depend WHERE objid = ${oid} AND deptype = 'e')`;
}

/** Asked of Postgres, so that a fork's own tables are backed up with no change here. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name, ARRAY(
      SELECT attname::text FROM pg_attribute
      WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
    ) AS columns
    FROM pg_class c
    WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND NOT ${ofExtension("c.oid")}
    ORDER BY relname`);
  return rows;
}

export function tableNames(tables: Table[]): string {
  return tables.map(({ name }) => quoted(name)).join(", ");
}

export function copyTarget({ name, columns }: Table): string {
  return `${quoted(name)} (${columns.map(quoted).join(", ")})`;
}

/** No server setting may cut the transaction short, hide a row, or change how a value is written. */
export const plainSettings = `
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL row_security = off;
  SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3`;
