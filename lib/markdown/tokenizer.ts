import { type Links, Tokenizer, type Tokens } from "marked";
import cjkFriendly from "marked-cjk-friendly";
import { mathsBlock, mathsSpan, nextMathsSpan, upToMathsBlock } from "./maths-syntax";
import { cellsOf, withInnerBarsHidden } from "./table-cells";

type Emphasis = Tokens.Em | Tokens.Strong;

const cjk = cjkFriendly().tokenizer;
const linkable = /^(https?:\/\/|mailto:)/i;

/**
 * GitHub's markdown with maths, less every rule that would drop words or change what they say. Where a mark could be
 * either style or content, it stays on screen. It makes no HTML token, and links only to the web and to email.
 */
export class AnswerTokenizer extends Tokenizer {
  override html(): undefined {}
  override tag(): undefined {}

  override fences(source: string): Tokens.Code | undefined {
    return super.fences(source) ?? mathsBlock(source);
  }

  override lheading(source: string): Tokens.Heading | undefined {
    return super.lheading(upToMathsBlock(source));
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    return super.paragraph(upToMathsBlock(source));
  }

  /** ">50%" is a comparison. */
  override blockquote(source: string): Tokens.Blockquote | undefined {
    return /^ *>[=\d]/.test(source) ? undefined : super.blockquote(source);
  }

  /** "[1]: https://…" is a list of sources to the reader. It defines its link, and is shown as any other line. */
  override def(source: string): undefined {
    const { tag, href = "", title } = super.def(source) ?? {};
    if (tag && linkable.test(href)) this.lexer.tokens.links[tag] ??= { href, title };
  }

  /** Keeps the cells past the last column, and a bar within code or maths. */
  override table(source: string): Tokens.Table | undefined {
    const table = super.table(withInnerBarsHidden(source));
    if (!table) return undefined;
    const raw = source.slice(0, table.raw.length);
    const [heading = "", _rule, ...lines] = raw.split("\n");
    const reread = (row: Tokens.TableCell[], line = "", header = false): Tokens.TableCell[] =>
      cellsOf(line, table.align.length).map((text, column) => {
        const cell = row[column];
        return cell?.text === text
          ? cell
          : { text, header, align: cell?.align ?? null, tokens: this.lexer.inline(text) };
      });
    const rows = table.rows.map((row, index) => reread(row, lines[index]));
    return { ...table, raw, header: reread(table.header, heading, true), rows };
  }

  /** The first rule that is tried within a line, and the one that would take the backslash of `\(`. */
  override escape(source: string): Tokens.Escape | undefined {
    // The backslashes of C:\work\.git and \\server are part of the path.
    const [path] = /^\\[\\.](?=[A-Za-z])/.exec(source) ?? [];
    if (path) return { type: "escape", raw: path, text: path };
    return (mathsSpan(source) as Tokens.Escape | undefined) ?? super.escape(source);
  }

  override emStrong(source: string, masked: string, before = ""): Emphasis | undefined {
    if (source[0] !== "*" && source[0] !== "_") return undefined;
    const start = masked.length - source.length;
    // The lexer tries each mark of a run in turn, and all of them stand or fall with the first.
    const lead = before && (/.?[*_]*$/.exec(masked.slice(Math.max(0, start - 4), start))?.[0] ?? "");
    if (opensNothing(lead, source)) return undefined;
    const found =
      cjk?.emStrong?.call(this, ...nearCjk(source, masked), before) || super.emStrong(source, masked, before);
    return found && !isContent(found, source.charAt(found.raw.length)) ? found : undefined;
  }

  /** One tilde is a range or a home folder. */
  override del(source: string, masked: string, before = ""): Tokens.Del | undefined {
    if (!source.startsWith("~~") || /\w/.test(before)) return undefined;
    return cjk?.del?.call(this, ...nearCjk(source, masked), before) || super.del(source, masked, before);
  }

  override link(source: string): Tokens.Link | Tokens.Image | undefined {
    return ifLinkable(super.link(source));
  }

  override autolink(source: string): Tokens.Link | undefined {
    return ifLinkable(super.autolink(source));
  }

  /** "[1][2]" is two citations, and not the first linked to the second. */
  override reflink(source: string, links: Links): Tokens.Link | Tokens.Image | Tokens.Text | undefined {
    return super.reflink(/^\[\^?\d+\]/.exec(source)?.[0] ?? source, links);
  }

  /** Chinese and Japanese put no space after an address. Letters after a slash or a sign are still part of it. */
  override url(source: string): Tokens.Link | undefined {
    const found = super.url(source);
    const end =
      found?.raw.search(
        /[\u3000-\u303f\uff00-\uff65“”]|(?<=[A-Za-z\d])[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/u,
      ) ?? -1;
    return ifLinkable(end < 0 ? found : super.url(source.slice(0, end)));
  }

  override inlineText(source: string): Tokens.Text | undefined {
    // The lexer's own rule would read past every formula in the paragraph, once for each of them.
    const text = super.inlineText(source.slice(0, nextMathsSpan(source, source.slice(0, 200))));
    const end = text && nextMathsSpan(source, text.raw);
    return end ? super.inlineText(source.slice(0, end)) : text;
  }
}

/** The extension reads to the end for every mark that never closes. So it gets a short stretch, and only one with CJK. */
function nearCjk(source: string, masked: string): [source: string, masked: string] {
  const near = source.slice(0, 400);
  const start = masked.length - source.length;
  return /[\u2e80-\uffef]/.test(masked.charAt(start - 1) + near)
    ? [near, masked.slice(0, start + near.length)]
    : ["", ""];
}

/** Any other stays as it was written, since `a[i](x)` and `<std::vector>` are no links at all. */
function ifLinkable<Link extends { href: string }>(link: Link | undefined): Link | undefined {
  return link && linkable.test(link.href) ? link : undefined;
}

/** Asterisks that multiply, raise to a power or match files. `lead` is the character before their run, and its start. */
function opensNothing(lead: string, source: string): boolean {
  const [, run = "", next = ""] = /^(\**)(.?)/.exec(/\**$/.exec(lead)?.[0] + source.slice(0, 8)) ?? [];
  const previous = lead.replace(/\*+$/, "");
  if (run.length === 1) return /[\p{L}\p{N})\]/.]/u.test(previous) || /[./,]/.test(next);
  return run !== "" && ((/[\w)\]/]/.test(previous) && /[\w(/-]/.test(next)) || source.startsWith("**/*"));
}

/** A name such as `__init__`, or a closing mark that would join a number to the word before it. */
function isContent({ type, raw, text }: Emphasis, next: string): boolean {
  if (/^_\w+__$/.test(raw.startsWith("__") ? raw : raw + next)) return true;
  return /\d/.test(next)
    ? type === "em" || /[\w)]$/.test(text)
    : type === "em" && /\d$/.test(text) && /[a-z(]/i.test(next);
}
