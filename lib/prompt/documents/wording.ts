import { readParts } from "@/lib/attachments/parts";
import type { Excerpt } from "@/lib/protocol/passages";
import { truncate } from "@/lib/protocol/text";
import { type Document, sizeOf } from "./scope";

const tokensPerEntry = 25;
const maxEntries = 40;

const honesty =
  "If the question needs more of a file than you have read, such as a summary, a count or whether something is absent, say how much of it you read. Never present such an answer as complete.";

export const instructions = {
  withTools: `Some attached files are too long to be shown. Use search_files and read_file before you answer from them, and name the file and the place that you used. ${honesty}`,
  withPassages: `Some attached files are too long to be shown. You have only the passages that match the question. Name the file and the place that you used. ${honesty}`,
};

/** A long document's name and size, and how some evenly spaced parts begin. */
export async function listing(document: Document, tokens: number): Promise<string> {
  const total = document.places.length;
  const count = Math.min(total, maxEntries, Math.floor(tokens / tokensPerEntry));
  const sample = Array.from({ length: count }, (_, index) => 1 + Math.floor((index * total) / count));
  const entries = (count > 0 ? await readParts(document.id, sample) : []).map(({ number, place, text }) => {
    const opening = /^(page|slide) \d+$/.test(place) ? (text.split("\n")[1] ?? "").replace(/\s+/g, " ") : place;
    return `\n${number}: ${truncate(opening, 60)}`;
  });
  const outline = entries.length > 0 ? ` Outline, by number:${entries.join("")}` : "";
  return `[Attached, too long to show: ${JSON.stringify(document.name)}, ${sizeOf(document)}.${outline}]`;
}

export function passagesText(excerpts: Excerpt[]): string {
  const quoted = excerpts.flatMap(({ name, passages }) =>
    passages.map(
      ({ place, text }) =>
        `<passage file=${JSON.stringify(name)} place=${JSON.stringify(place)}>\n${text.trim()}\n</passage>`,
    ),
  );
  return quoted.join("\n\n");
}

/** Tells the model which of a document's pictures come with the message. */
export function picturesNote({ name, places, pictures }: Document, shown: number[]): string {
  if (pictures.length === 0) return "";
  const list = shown.map((number) => places[number - 1]).join(", ") || "none";
  return `[Shown as pictures, from ${JSON.stringify(name)}: ${list}.${shown.length < pictures.length ? " Its other pictures are left out." : ""}]`;
}
