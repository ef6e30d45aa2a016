import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

export const sample = (name: string) => readFileSync(new URL(`documents/${name}`, import.meta.url));

/** One pixel. */
export const png = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/** For `pdf`: a page with a shape and no text. */
export const scannedPage = "\0";

/** A PDF with some lines of text on each page, which are drawn `repeat` times after `padding` bytes of nothing. */
export function pdf(
  pages: string[],
  { font = "/Subtype/Type1/BaseFont/Helvetica", trailer = "", padding = 0, repeat = 1, annotations = "" } = {},
): Buffer<ArrayBuffer> {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${3 + index * 2} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((text, index) => {
      const lines = `BT /F 12 Tf 14 TL 50 700 Td (${text.replaceAll("\n", ") Tj T* (")}) Tj ET`;
      const stream = deflateSync(" ".repeat(padding) + (text === scannedPage ? "50 50 200 200 re f" : lines)).toString(
        "latin1",
      );
      const contents = `${4 + index * 2} 0 R `.repeat(repeat);
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F<<${font}>>>>>>/Contents[${contents}]/Annots[${annotations}]>>`,
        `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let [body, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(body + table + end, "latin1");
}
