import { stringify } from "csv-stringify/sync";
import { download } from "./download";

/** A name such as `=1+1` stays text in a spreadsheet. The byte order mark is how Excel tells UTF-8. */
export function csvResponse(name: string, rows: object[]): Response {
  const text = stringify(rows, { header: rows.length > 0, bom: true, escape_formulas: true, quoted_string: true });
  return download(text, "text/csv; charset=utf-8", `holdfast-${name}`, "csv");
}
