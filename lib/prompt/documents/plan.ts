import { tokensPerImage } from "@/lib/attachments/images";
import { maxImages } from "@/lib/protocol/attachment-limits";
import type { Document } from "./scope";

export type Plan = {
  whole: Document[];
  /** These are listed, and read in parts. */
  long: Document[];
  /** The tokens for listing them, and for their passages. */
  listing: number;
  reading: number;
  /** The pictures that there is room for, the newest document's first. */
  pictures: { id: string; part: number }[];
};

type Window = {
  /** The tokens left by the instructions, the tools and the turn's own words. */
  room: number;
  /** The tokens of the turns before. */
  history: number;
  /** The ids of the turn's own files. */
  fresh: string[];
  takesImages: boolean;
};

/** For a document's name and size. */
const frameTokens = 30;
/** For the two tools, and the words that say how to use them. */
const toolTokens = 350;

/** Shares a window out among documents. What is left of it goes to the history. */
export function planDocuments(documents: Document[], { room, history, fresh, takesImages }: Window): Plan {
  const picturesOf = (some: Document[]): Plan["pictures"] =>
    takesImages ? some.toReversed().flatMap(({ id, pictures }) => pictures.map((part) => ({ id, part }))) : [];
  const tokensOf = (some: Document[]): number =>
    some.reduce((sum, { tokens }) => sum + tokens + frameTokens, 0) +
    Math.min(maxImages, picturesOf(some).length) * tokensPerImage;

  // Everything goes whole if that leaves the history a quarter. Else the turn's own files do, and other small ones.
  const own = documents.filter(({ id }) => fresh.includes(id));
  const allFit = tokensOf(documents) + Math.min(history, room / 4) <= room;
  const others = (documents.length - own.length) * frameTokens;
  const whole = allFit ? [...documents] : tokensOf(own) + (others && others + toolTokens) <= room ? own : [];
  const limit = tokensOf(whole) + (room - tokensOf(whole)) / 4;
  for (const document of documents.toSorted((a, b) => a.tokens - b.tokens)) {
    if (!whole.includes(document) && tokensOf([...whole, document]) <= limit) whole.push(document);
  }

  const long = documents.filter((document) => !whole.includes(document));
  const left = Math.max(0, room - tokensOf(whole) - long.length * frameTokens - toolTokens);
  const share = Math.floor(left * 0.7);
  // A scan cannot be searched, so as many of its first pages go as there is room for.
  const scanned = picturesOf(long).slice(
    0,
    Math.floor((long.every(isAllPictures) ? share : share / 2) / tokensPerImage),
  );
  const pictures = [...picturesOf(documents.filter((document) => whole.includes(document))), ...scanned].slice(
    0,
    maxImages,
  );
  return { whole, long, listing: Math.floor(left / 10), reading: share - scanned.length * tokensPerImage, pictures };
}

function isAllPictures({ places, pictures }: Document): boolean {
  return pictures.length >= Math.min(places.length, maxImages);
}
