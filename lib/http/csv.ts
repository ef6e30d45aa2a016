import { stringify } from "csv-stringify/sync";
import { download } from "./download";

export type Sheet = { columns: string[]; rows: object[] };

/** A name such as `=1+1` stays text in a spreadsheet. The byte order mark is how Excel tells UTF-8. */
export function csvResponse(name: string, { columns, rows }: Sheet): Response {
  const text = stringify(rows, { header: true, columns, bom: true, escape_formulas: true, quoted_string: true });
  return download(text, "text/csv; charset=utf-8", `holdfast-${name}`, "csv");
}
