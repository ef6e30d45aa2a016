import type { ReactNode } from "react";

export type Column<Row> = { title: string; cell: (row: Row) => ReactNode; numeric?: boolean };

type Props<Row> = {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string;
  empty: ReactNode;
  /** On a phone each row is a block of lines, with its last column beside them. */
  stacks?: boolean;
};

export function Table<Row>({ label, columns, rows, keyOf, empty, stacks }: Props<Row>): ReactNode {
  if (rows.length === 0)
    return <p className="rounded-xl border border-dashed p-8 text-center text-muted text-sm">{empty}</p>;
  const cell = (column: Column<Row>): string => `px-3 py-2 ${column.numeric ? "text-right tabular-nums" : "text-left"}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard
    <div tabIndex={0} className="relative overflow-x-auto rounded-xl border">
      <table aria-label={label} data-stacks={stacks} className="w-full whitespace-nowrap text-sm">
        <thead className="bg-panel text-muted text-xs">
          <tr>
            {columns.map((column) => (
              <th key={column.title} className={`font-medium ${cell(column)}`}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)} className="border-t">
              {columns.map((column) => (
                <td key={column.title} data-title={column.title} className={cell(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
