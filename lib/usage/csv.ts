import { stringify } from "csv-stringify/sync";

/** A name such as `=1+1` stays text in a spreadsheet. The byte order mark is how Excel tells UTF-8. */
export function csvResponse(name: string, rows: object[]): Response {
  const text = stringify(rows, { header: rows.length > 0, bom: true, escape_formulas: true, quoted_string: true });
  return new Response(text, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="holdfast-${name}.csv"`,
      "Cache-Control": "no-store",
    },
  });
}
