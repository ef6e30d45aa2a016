/** A piece of a file that can be found, sent and cited by itself. In order, their texts are the file's whole text. */
export type Part = {
  /** As a person would say it: "page 41", "Orders, rows 2–60". */
  place: string;
  text: string;
  /** What it needs in front of it when it is sent alone, such as its table's header. */
  lead?: string;
  /** Set if the model is shown it as a picture. `image` is left out where that is the file itself. */
  imageType?: string;
  image?: Uint8Array;
};

/** A file as a model can read it. `notes` say, a sentence each, what it will not see or may see wrongly. */
export type Reading = { mediaType: string; parts: Part[]; notes: string[]; encoding?: string };

/** The file cannot be read. The message follows its name. */
export class Unreadable extends Error {
  override readonly name = "Unreadable";

  constructor(
    message: string,
    readonly code: "unreadable_file" | "unsupported_file" | "empty_file" | "too_large" = "unreadable_file",
  ) {
    super(message);
  }
}

/** `broken` is a fault of the installation, which must not be blamed on the file. */
export type Outcome = Reading | { refusal: Pick<Unreadable, "code" | "message"> } | { broken: string };

/** In characters: about a page, which even a small window has room for. */
export const partSize = 2500;

/** Cuts a text into pieces, each at the last line end that it can, else at a space, and never inside a character. */
function cut(text: string, size = partSize): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const most = text.slice(start, start + size).replace(/[\uD800-\uDBFF]$/, "");
    const isLast = start + size >= text.length;
    const length = isLast ? size : most.lastIndexOf("\n") + 1 || most.lastIndexOf(" ") + 1 || most.length;
    pieces.push(text.slice(start, start + length));
    start += length;
  }
  return pieces;
}

/** The parts of a section, which are numbered if it has several. A table that goes on in one gets its header again. */
export function sectionParts(place: string, text: string, size = partSize): Part[] {
  const pieces = cut(text, size);
  let header: string | undefined;
  return pieces.map((piece, index) => {
    const lead = piece.startsWith("|") ? header : undefined;
    header = [...piece.matchAll(/^\|.*\n\| ?---.*\n/gm)].at(-1)?.[0] ?? header;
    return { place: pieces.length > 1 ? `${place}, part ${index + 1}` : place, text: piece, lead };
  });
}

/** A page or a slide. It stays in one part unless it is far longer than any on paper. */
export function numberedParts(unit: "Page" | "Slide", number: number, text: string): Part[] {
  return sectionParts(`${unit.toLowerCase()} ${number}`, `[${unit} ${number}]\n${text}\n\n`, 4 * partSize);
}

/** A document in Markdown, whose places are its headings. */
export function headingParts(markdown: string): Part[] {
  return markdown.split(/^(?=#{1,6} )/m).flatMap((section, index, all) => {
    const heading = /^#+ (.{1,80})/.exec(section)?.[1]?.replace(/[*\\]/g, "");
    return sectionParts(heading ?? (index === 0 && all.length > 1 ? "the start" : "the text"), section);
  });
}

/** Plain text, whose places are its lines. */
export function lineParts(text: string, hasHeader: boolean): Part[] {
  const header = hasHeader ? text.slice(0, partSize / 2).match(/^.*\n/)?.[0] : undefined;
  let line = 1;
  return cut(text).map((piece, index) => {
    const first = line;
    line += piece.split("\n").length - 1;
    const last = piece.endsWith("\n") ? line - 1 : line;
    const place = first === last ? `line ${first}` : `lines ${first}–${last}`;
    return { place, text: piece, lead: index > 0 ? header : undefined };
  });
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The note that names those of these things which the file has. */
export function leftOut(things: (string | false | 0 | undefined)[]): string[] {
  const present = things.filter((thing) => typeof thing === "string");
  return present.length > 0 ? [`Left out: ${new Intl.ListFormat("en-GB").format(present)}.`] : [];
}
