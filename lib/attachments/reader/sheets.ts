import { type CellObject, read, SSF, utils, type WorkBook, type WorkSheet } from "@e965/xlsx";
import type { OfficeZip } from "./office-zip";
import { leftOut, type Part, partSize, plural, type Reading } from "./parts";

type Row = { number: number; cells: Map<number, string> };
type Omitted = Record<"rows" | "columns" | "comments" | "formulas", number>;

const mediaTypes = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ods: "application/vnd.oasis.opendocument.spreadsheet",
  xls: "application/vnd.ms-excel",
};

export function readSheets(data: Buffer, format: "xlsx" | "ods", zip?: OfficeZip): Reading {
  // Excel shows its plain date format as the reader's country writes dates, which a model could not know.
  const book = read(data, { cellStyles: true, cellNF: true, cellHTML: false, sheetStubs: true, dateNF: "yyyy-mm-dd" });
  if (format === "ods") markHidden(book, zip?.read(/^content\.xml$/)["content.xml"] ?? "");
  const hidden = book.SheetNames.filter((_name, index) => book.Workbook?.Sheets?.[index]?.Hidden);
  const omitted: Omitted = { rows: 0, columns: 0, comments: 0, formulas: 0 };
  const date1904 = book.Workbook?.WBProps?.date1904;
  const parts = book.SheetNames.filter((name) => !hidden.includes(name)).flatMap((name) =>
    sheetParts(name, visibleRows(book.Sheets[name] ?? {}, omitted, date1904)),
  );
  const notes = leftOut([
    ...hidden.map((name) => `the hidden sheet “${name}”`),
    omitted.rows && plural(omitted.rows, "hidden row"),
    omitted.columns && plural(omitted.columns, "hidden column"),
    omitted.comments && plural(omitted.comments, "comment"),
    omitted.formulas && `${plural(omitted.formulas, "formula")} with no saved result`,
    zip?.has(/^(xl\/(media|charts)\/|Pictures\/|Object)/) && "charts or pictures",
  ]);
  return { mediaType: mediaTypes[zip ? format : "xls"], parts, notes };
}

/** The library reads what is hidden only from Excel's formats. A whole parse of a large sheet would not fit in memory. */
function markHidden(book: WorkBook, content: string): void {
  const hiddenStyles = [
    ...content.matchAll(/<style:style style:name="([^"]+)"[^>]*>\s*<style:table-properties[^>]*table:display="false"/g),
  ];
  const tables = content.split("<table:table ").slice(1);
  const Sheets = book.SheetNames.map((name, index) => {
    const [table = "", sheet = {}] = [tables[index], book.Sheets[name]];
    const { e: last } = utils.decode_range(sheet["!ref"] ?? "A1");
    sheet["!rows"] = visibility(table, "row", last.r);
    sheet["!cols"] = visibility(table, "column", last.c);
    const style = /^[^>]*table:style-name="([^"]+)"/.exec(table)?.[1];
    return { Hidden: hiddenStyles.some(([, hidden]) => hidden === style) ? (1 as const) : (0 as const) };
  });
  book.Workbook = { ...book.Workbook, Sheets };
}

function visibility(table: string, unit: "row" | "column", last: number): { hidden: boolean }[] {
  const all: { hidden: boolean }[] = [];
  for (const [tag] of table.matchAll(new RegExp(`<table:table-${unit}[ />][^<]*`, "g"))) {
    const state = { hidden: /table:visibility="(collapse|filter)"/.test(tag) };
    const times = Number(/-repeated="(\d+)"/.exec(tag)?.[1] ?? 1);
    for (let count = 0; count < times && all.length <= last; count++) all.push(state);
  }
  return all;
}

/** By its cells and not its range, which one stray cell can stretch to a million rows. */
function visibleRows(sheet: WorkSheet, omitted: Omitted, date1904?: boolean): Row[] {
  const rows = new Map<number, Row>();
  const [hiddenRows, hiddenColumns] = [new Set<number>(), new Set<number>()];
  for (const address in sheet) {
    if (address.startsWith("!")) continue;
    const cell: CellObject = sheet[address];
    const { r, c } = utils.decode_cell(address);
    const text = shown(cell, date1904);
    if (cell.c) omitted.comments++;
    if (cell.f && (cell.t === "z" || cell.v === undefined)) omitted.formulas++;
    if (text === "") continue;
    if (sheet["!rows"]?.[r]?.hidden) hiddenRows.add(r);
    else if (sheet["!cols"]?.[c]?.hidden) hiddenColumns.add(c);
    else rows.set(r, { number: r + 1, cells: (rows.get(r)?.cells ?? new Map()).set(c, text) });
  }
  omitted.rows += hiddenRows.size;
  omitted.columns += hiddenColumns.size;
  return [...rows.values()].sort((a, b) => a.number - b.number);
}

function shown({ t: type, v: value, w: formatted, z: format = "General" }: CellObject, date1904?: boolean): string {
  if (type === "z") return "";
  if (typeof value !== "number" || type !== "n") return formatted ?? String(value ?? "");
  // "General" would shorten a barcode to 4.00638E+12.
  if (format === "General") return Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(15)));
  if (formatted !== undefined) return formatted;
  // The library cannot write some formats, such as a date with dots.
  return SSF.is_date(format)
    ? SSF.format(value % 1 ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd", value, { date1904 })
    : String(value);
}

/** A table with the sheet's own row numbers and column letters. Each part after the first has its header as a lead. */
function sheetParts(name: string, rows: Row[]): Part[] {
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.trim().replaceAll("|", "\\|").replace(/\r?\n/g, "<br>")).join(" | ")} |\n`;
  const rowLine = ({ number, cells }: Row): string => line([String(number), ...columns.map((c) => cells.get(c) ?? "")]);
  const letters = ["row", ...columns.map(utils.encode_col)];
  const top = `[Sheet: ${name}]\n${line(letters)}${line(letters.map(() => "---"))}`;
  // A title may stand above the header, which is the first of the fullest rows near the top.
  const [header] = rows.slice(0, 10).sort((a, b) => b.cells.size - a.cells.size);

  const groups: { first: number; last: number; text: string }[] = [];
  for (const row of rows) {
    const [group, text] = [groups.at(-1), rowLine(row)];
    if (group && group.text.length < partSize) Object.assign(group, { last: row.number, text: group.text + text });
    else groups.push({ first: row.number, last: row.number, text });
  }
  return groups.map(({ first, last, text }, index) => ({
    place: `${name}, ${first === last ? `row ${first}` : `rows ${first}–${last}`}`,
    text: (index === 0 ? top : "") + text + (index === groups.length - 1 ? "\n" : ""),
    lead: index > 0 && header ? top + rowLine(header) : undefined,
  }));
}
