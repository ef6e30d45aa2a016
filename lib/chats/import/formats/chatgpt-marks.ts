import { leftOut } from "../message";
import { pacedReplace } from "../paced";

// ChatGPT's page draws parts of an answer from marks in private-use characters: U+E200 opens one, U+E202 comes before
// each field, and U+E201 closes it. An answer that was stopped may end inside one.

const olderCitation = /【[^【】†]{1,20}†[^【】]{0,200}】/;
const mark = /\uE200(\w{1,40})([^\uE200\uE201]{0,20000})(\uE201|$)/;
/** These enclose the words that a citation is for. */
const citedSpan = /[\uE203\uE204\uE206]/;
const anyMark = new RegExp([olderCitation, mark, citedSpan].map(({ source }) => source).join("|"), "g");

/** An answer's text as the person saw it, with a note for what text cannot show. */
export function withoutMarks(text: string): Promise<string> {
  return pacedReplace(text, anyMark, ([, kind, fields = "", closed]) =>
    kind && closed ? shown(kind, fields.split("\uE202").slice(1)) : "",
  );
}

function shown(kind: string, [label = "", target = ""]: string[]): string {
  if (kind.endsWith("cite")) return "";
  if (kind.endsWith("entity")) return entityName(label);
  if (kind === "url" || kind === "link_title") return link(label, target);
  if (kind === "image_group" || kind === "i") return leftOut("images");
  if (kind === "video") return leftOut(`a video, “${label}”`);
  return leftOut("something that only ChatGPT can show");
}

/** The field is the name itself, or a list of the entity's kind, its name and a hint. */
function entityName(field: string): string {
  try {
    const [, name]: unknown[] = field.startsWith("[") ? JSON.parse(field) : [];
    return typeof name === "string" ? name : field;
  } catch {
    return field;
  }
}

/** The target may be the number of a search result, which leads nowhere here. */
function link(label: string, target: string): string {
  if (!/^https?:\/\/[^\s<>]+$/.test(target)) return label;
  return `[${label.replace(/[\\[\]]/g, "\\$&")}](${/[()]/.test(target) ? `<${target}>` : target})`;
}
