import { fileURLToPath } from "node:url";
import { createCanvas } from "@napi-rs/canvas";
import { getDocument, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { maxImages } from "@/lib/protocol/attachment-limits";
import { leftOut, numberedParts, type Part, plural, type Reading } from "./parts";
import { type Field, pageText, type Run } from "./pdf-text";

/** In pixels. Small print stays legible, and no provider scales it down much. */
const pictureSide = 1600;
/** A scanner's stamp or a page number is no more than this. */
const fewCharacters = 60;
const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** The library takes a path here. Given a URL, it loses the text that needs these files, and says nothing. */
const folder = (name: string): string =>
  fileURLToPath(new URL(`${name}/`, import.meta.resolve("pdfjs-dist/package.json")));

export async function readPdf(data: Buffer): Promise<Reading> {
  const hasPictures = /\/Subtype\s*\/Image/.test(data.toString("latin1"));
  const files = { cMapUrl: folder("cmaps"), standardFontDataUrl: folder("standard_fonts"), wasmUrl: folder("wasm") };
  const pdf = await getDocument({ data: new Uint8Array(data), ...files, isEvalSupported: false, verbosity: 0 }).promise;
  const parts: Part[] = [];
  const pages = { drawn: 0, undrawn: 0, withText: 0 };

  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const text = await textOf(page);
    const mayBeScan = text === "" || (hasPictures && text.length < fewCharacters);
    const image = mayBeScan && pages.drawn < maxImages ? await draw(page) : undefined;
    const missed = mayBeScan && !image && pages.drawn >= maxImages;
    const remark = image
      ? "(This page is a picture.)"
      : missed
        ? "(This page may be a picture, which is left out.)"
        : "";
    const [first, ...rest] = numberedParts(
      "Page",
      number,
      [text, remark].filter(Boolean).join("\n") || "(This page is blank.)",
    );
    if (first) parts.push({ ...first, ...(image && { imageType: "image/jpeg", image }) }, ...rest);
    pages[image ? "drawn" : missed ? "undrawn" : "withText"]++;
    page.cleanup();
  }

  const { info } = await pdf.getMetadata();
  const notes = [
    ...(pages.drawn > 0
      ? [`Given as pictures, which are not searched: ${plural(pages.drawn, "page")} without text.`]
      : []),
    ...(parts.some(({ text }) => rightToLeft.test(text))
      ? ["Right-to-left text may be out of order: check the preview."]
      : []),
    ...leftOut([
      pages.undrawn && `${plural(pages.undrawn, "more page")} without text`,
      hasPictures && pages.withText > 0 && "any pictures on pages with text",
      "IsXFAPresent" in info && info.IsXFAPresent === true && "what was typed into its XFA form",
      (await pdf.getAttachments()) !== null && "files embedded in it",
    ]),
  ];
  return { mediaType: "application/pdf", parts, notes };
}

async function textOf(page: PDFPageProxy): Promise<string> {
  const lines: Run[][] = [[]];
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const { str: text, width, height, transform, dir, hasEOL } = item;
    if (text) lines.at(-1)?.push({ text, x: transform[4], y: transform[5], width, height, rtl: dir === "rtl" });
    if (hasEOL) lines.push([]);
  }
  const annotations = await page.getAnnotations();
  const fields = annotations.flatMap((field): Field[] => {
    const text = field.subtype === "Widget" && !field.hidden ? entryOf(field) : "";
    return text ? [{ text, name: field.alternativeText || field.fieldName, box: field.rect }] : [];
  });
  const comments = annotations
    .filter(({ subtype, contentsObj }) => !["Widget", "Link", "Popup"].includes(subtype) && contentsObj?.str)
    .map(({ contentsObj }) => `\nComment: ${contentsObj.str}`);
  const text = (pageText(lines, fields) + comments.join("")).trim();
  // A font that does not say which characters it draws gives codes that are none.
  return text.replace(/[^\p{Co}\p{Cc}\uFFFD]|\s/gu, "").length > text.length / 4 ? "" : text;
}

type Widget = Partial<Record<"checkBox" | "radioButton", boolean> & Record<"exportValue" | "buttonValue", string>> & {
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
};

function entryOf({ checkBox, radioButton, exportValue, buttonValue, fieldValue, options }: Widget): string {
  if (checkBox || radioButton) return fieldValue && fieldValue === (exportValue ?? buttonValue) ? "☒" : "☐";
  const shown = (value: string): string =>
    options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(", ");
}

/** Gives nothing for a page that is all white. */
async function draw(page: PDFPageProxy): Promise<Uint8Array | undefined> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: pictureSide / Math.max(width, height) });
  const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
  return canvas.data().every((byte) => byte === 255) ? undefined : canvas.encode("jpeg", 80);
}
