import type { Document, Element } from "@xmldom/xmldom";
import WordExtractor from "word-extractor";
import { toDocument, toMarkdownBytes } from "./anydoc";
import { attribute, elements, type OfficeZip, pack, parseXml, writeXml } from "./office-zip";
import { headingParts, leftOut, type Reading, Unreadable } from "./parts";

const accepted = "Its tracked changes are read as if accepted.";
/** The text of a run whose properties hide it. */
const hiddenRun = /(<w:vanish\/>(?:(?!<\/w:rPr>).)*<\/w:rPr>\s*)<w:t\b[^>]*>[^<]*<\/w:t>/gs;

/** The converter drops these sections in silence, so they are read apart and added at the end. */
function withSections(markdown: string, sections: Record<string, string[]>): string {
  const added = Object.entries(sections).map(([title, texts]) => {
    const distinct = [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
    return distinct.length > 0 ? `\n# ${title}\n\n${distinct.join("\n\n")}\n` : "";
  });
  return markdown + added.join("");
}

/** Deleted text is in elements of another name. */
function wordsOf(parent: Document | Element): string {
  const paragraphs = elements(parent, "p").map((paragraph) => elements(paragraph, "t").map((run) => run.textContent));
  return paragraphs.map((runs) => runs.join("")).join("\n");
}

export function readDocx(zip: OfficeZip): Reading {
  const files = zip.xml();
  const bodyName = zip.names.find((name) => /^word\/document\d*\.xml$/.test(name)) ?? "";
  const body = files[bodyName] ?? "";
  const visible = body.replace(hiddenRun, "$1");
  const mended = { ...files, [bodyName]: withOwnNumbering(visible, files["word/styles.xml"]) };
  const parsed = (pattern: RegExp): Document[] =>
    zip.names.filter((name) => pattern.test(name)).map((name) => parseXml(files[name]));
  const comments = parsed(/^word\/comments\.xml$/).flatMap((xml) => elements(xml, "comment"));
  const markdown = withSections(toMarkdownBytes(pack(mended), "docx"), {
    "Page headers and footers": parsed(/^word\/(header|footer)\d*\.xml$/).map(wordsOf),
    Comments: comments.map((comment) => `${attribute(comment, "author") || "Somebody"}: ${wordsOf(comment)}`),
  });
  return {
    mediaType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    parts: headingParts(markdown),
    notes: [
      ...(/<w:(ins|del|moveFrom) /.test(body) ? [accepted] : []),
      ...leftOut([
        visible !== body && "hidden text",
        zip.has(/media\//) && "pictures",
        zip.has(/^word\/(charts|embeddings)\//) && "charts or embedded files",
      ]),
    ],
  };
}

/** The converter overlooks a level that only a style gives, and would call clause 1.1 clause 2. */
function withOwnNumbering(body: string, stylesXml: string | undefined): string {
  const styles = new Map(
    stylesXml ? elements(parseXml(stylesXml), "style").map((style) => [attribute(style, "styleId"), style]) : [],
  );
  const inherited = (id: string | undefined, name: string, depth = 0): string | undefined => {
    const style = depth < 10 && id ? styles.get(id) : undefined;
    if (!style) return undefined;
    return (
      attribute(elements(style, name)[0], "val") ??
      inherited(attribute(elements(style, "basedOn")[0], "val"), name, depth + 1)
    );
  };
  return body.replace(/<w:pStyle w:val="([^"]+)"\/>(?=(.*?)<\/w:pPr>)/gs, (tag, id: string, rest: string) => {
    const [level, list] = [inherited(id, "ilvl"), inherited(id, "numId")];
    if (!level || !list || rest.includes("<w:numPr>")) return tag;
    return `${tag}<w:numPr><w:ilvl w:val="${Number(level)}"/><w:numId w:val="${Number(list)}"/></w:numPr>`;
  });
}

export function readOdt(zip: OfficeZip): Reading {
  const files = zip.xml();
  const content = parseXml(files["content.xml"]);
  const paragraphs = (parent: Element): string =>
    elements(parent, "p")
      .map(({ textContent }) => textContent)
      .join("\n");
  // The converter would run a comment into the sentence that it stands in.
  const comments = elements(content, "annotation").map((comment) => {
    comment.parentNode?.removeChild(comment);
    return `${elements(comment, "creator")[0]?.textContent || "Somebody"}: ${paragraphs(comment)}`;
  });
  const styles = files["styles.xml"] && parseXml(files["styles.xml"]);
  const markdown = withSections(toMarkdownBytes(pack({ ...files, "content.xml": writeXml(content) }), "odt"), {
    "Page headers and footers": styles
      ? [...elements(styles, "header"), ...elements(styles, "footer")].map(paragraphs)
      : [],
    Comments: comments,
  });
  return {
    mediaType: "application/vnd.oasis.opendocument.text",
    parts: headingParts(markdown),
    notes: [
      ...(elements(content, "changed-region").length > 0 ? [accepted] : []),
      ...leftOut([zip.has(/^Pictures\//) && "pictures", zip.has(/^Object/) && "charts or embedded files"]),
    ],
  };
}

/**
 * The converter keeps a DOC's headings, numbering and tables, but passes deleted text as current. The extractor drops
 * deleted text, and that structure with it. So the first is used only where the second finds the same characters.
 */
export async function readDoc(data: Buffer): Promise<Reading> {
  const converted: string[] = [];
  JSON.stringify(toDocument(data, "doc").blocks, (key, value) => {
    if (key === "text") converted.push(value);
    // A heading's automatic number is in no text of the file.
    return value?.kind === "heading" && /^[\d.]+ $/.test(value.content[0]?.text) ? value.content.slice(1) : value;
  });
  const doc = await new WordExtractor().extract(data);
  // The extractor makes quotation marks and dashes plain.
  const bare = (text: string): string => text.replace(/[\s\p{C}]/gu, "").replace(/["'\p{Pi}\p{Pf}\p{Pd}]/gu, "-");
  const agree = bare(converted.join("")) === bare(doc.getBody());
  const markdown = withSections(agree ? toMarkdownBytes(data, "doc") : doc.getBody(), {
    Notes: agree ? [] : [doc.getFootnotes(), doc.getEndnotes()],
    "Text boxes": [doc.getTextboxes()],
    "Page headers and footers": [doc.getHeaders()],
    Comments: [doc.getAnnotations()],
  });
  const plain = "It is read as plain text, with any tracked changes accepted. Save it as DOCX to keep its numbering.";
  return {
    mediaType: "application/msword",
    parts: headingParts(markdown),
    notes: [...(agree ? [] : [plain]), "Any pictures are left out."],
  };
}

export function readRtf(data: Buffer): Reading {
  const source = data.toString("latin1");
  const has = (word: string): boolean => new RegExp(`\\\\(${word})\\b`).test(source);
  // The converter would give the part that is there, and say nothing.
  const braces = source.replace(/\\[\\{}]|[^{}]/g, "");
  if (braces.replaceAll("}", "").length > braces.length / 2) throw new Unreadable("is cut short, and cannot be read.");
  if (has("deleted|mvf")) {
    throw new Unreadable(
      "is an RTF file with tracked deletions, which would be read as current text. Save it as DOCX.",
    );
  }
  return {
    mediaType: "application/rtf",
    parts: headingParts(toMarkdownBytes(data, "rtf")),
    notes: leftOut([
      has("annotation") && "comments",
      has("(header|footer)[lrf]?") && "page headers and footers",
      has("pict") && "pictures",
    ]),
  };
}
