import type { FileSource } from "@/lib/protocol/attempt";
import type { Excerpt } from "@/lib/protocol/passages";
import { type Document, sizeOf } from "./scope";

/** What one request holds of the documents. */
export type Sent = { whole: Document[]; excerpts: Excerpt[]; pictures: { id: string; part: number }[] };

/** An entry for each document, even one of which nothing was sent, and for any that has left the scope since it was read. */
export function receiptOf(documents: Document[], { whole, excerpts, pictures }: Sent): FileSource[] {
  const read = (id: string): [number, string][] =>
    excerpts
      .filter((one) => one.id === id)
      .flatMap(({ passages }) => passages.map(({ part, place }): [number, string] => [part, place]));

  const inScope = documents.map((document): FileSource => {
    const { id, name, fromPreset, warning } = document;
    const asText = new Map(read(id));
    // A scanned page was read only if its picture was sent.
    const wasSent = ([number]: [number, string]): boolean =>
      document.pictures.includes(number)
        ? pictures.some((picture) => picture.id === id && picture.part === number)
        : whole.includes(document) || asText.has(number);
    const sent = document.places.map((place, index): [number, string] => [index + 1, place]).filter(wasSent);
    const file = {
      type: "file",
      attachmentId: id,
      name,
      ...(fromPreset && { fromPreset }),
      ...(warning && { warning }),
    } as const;
    return {
      ...file,
      ...(sent.length === document.places.length ? { places: null } : placesOf(sent, sizeOf(document))),
    };
  });

  const gone = new Map(
    excerpts.filter(({ id }) => !documents.some((one) => one.id === id)).map((one) => [one.id, one]),
  );
  const outOfScope = [...gone.values()].map(({ id, name, size, fromPreset }): FileSource => {
    const sent = [...new Map(read(id))].sort(([a], [b]) => a - b);
    return { type: "file", attachmentId: id, name, fromPreset, ...placesOf(sent, size) };
  });
  return [...inScope, ...outOfScope];
}

function placesOf(sent: [number, string][], size: string): Pick<FileSource, "places" | "parts" | "summary"> {
  const parts = sent.map(([number]) => number);
  return { places: sent.map(([, place]) => place), parts, summary: summaryOf(parts, size) };
}

/** As in "pages 41–43 and 217 of 300", or "3 of 120 passages". */
function summaryOf(parts: number[], size: string): string {
  const [, total, unit] = /^(\S+) (page|slide)/.exec(size) ?? [];
  if (!unit || parts.length === 0) return `${parts.length || "none"} of ${size}`;
  const starts = parts.filter((number, index) => parts[index - 1] !== number - 1);
  const ends = parts.filter((number, index) => parts[index + 1] !== number + 1);
  if (starts.length > 6) return `${parts.length} of ${size}`;
  const ranges = starts.map((start, index) => (start === ends[index] ? `${start}` : `${start}–${ends[index]}`));
  return `${unit}${parts.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(ranges)} of ${total}`;
}
