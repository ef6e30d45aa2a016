/** Some characters on one baseline, in points from the page's lower left corner. */
export type Run = { text: string; x: number; y: number; width: number; height: number; rtl: boolean };

/** What was typed into a form, and the box that it stands in. */
export type Field = { text: string; name: string; box: number[] };

/** About the width of a character in body text. */
const columnWidth = 5.5;
const arabicForms = /[\uFB1D-\uFDFF\uFE70-\uFEFC]+/g;

/** A page's text in the order that the file draws its lines, which for columns is the order of reading. */
export function pageText(lines: Run[][], fields: Field[]): string {
  const unplaced: string[] = [];
  for (const { text, name, box } of fields) {
    const [left = 0, bottom = 0, right = 0, top = 0] = box;
    const line = lines.find((runs) => runs.some(({ y }) => y >= bottom - 2 && y <= top));
    if (line) line.push({ text: `[${text}]`, x: left, y: bottom, width: right - left, height: 0, rtl: false });
    else unplaced.push(`${name}: [${text}]`);
    line?.sort((a, b) => a.x - b.x);
  }
  const margin = lines.flat().reduce((least, { x }) => Math.min(least, x), Infinity);
  const texts = lines.map((runs) => (runs.some(({ rtl }) => rtl) ? bidiLine(runs) : spacedLine(runs, margin)));
  return [...texts, ...unplaced].join("\n").trim();
}

/** A wide gap is kept as spaces, so that a figure stays under its column when the cells before it are empty. */
function spacedLine(runs: Run[], margin: number): string {
  let [line, end] = ["", Infinity];
  for (const { text, x, width, height } of runs) {
    const isText = text.trim() !== "";
    const column = Math.min(200, Math.round((x - margin) / columnWidth));
    if (isText && x - end > height) line = `${line.trimEnd()}  `.padEnd(column);
    line += text;
    if (isText) end = x + width;
  }
  return line;
}

/** Browsers print Arabic a letter at a time, from the left, in its joined shapes. Each run is in its own right order. */
function bidiLine(runs: Run[]): string {
  const letters = (rtl: boolean): number =>
    runs.reduce((sum, run) => sum + (run.rtl === rtl ? run.text.trim().length : 0), 0);
  const isRtl = letters(true) >= letters(false);
  const ordered = runs.toSorted((a, b) => (isRtl ? b.x - a.x : a.x - b.x));
  // A stretch in the other direction, such as a number or a name, reads the other way.
  const directions = ordered.map(({ text, rtl }) => (text.trim() === "" ? " " : rtl === isRtl ? "=" : "x")).join("");
  for (const { index, 0: stretch } of directions.matchAll(/x[x ]*x/g)) {
    ordered.splice(index, stretch.length, ...ordered.slice(index, index + stretch.length).reverse());
  }
  const line = ordered.map(({ text }) => text).join("");
  return line.replace(arabicForms, (forms) => forms.normalize("NFKC"));
}
