import fc from "fast-check";
import { Parser, walkTokens } from "marked";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { GrowingMarkdown } from "@/lib/markdown/growing-markdown";
import { lex } from "@/lib/markdown/lex";
import { isMaths } from "@/lib/markdown/maths-syntax";
import { GrowingCode } from "./growing-code";
import { Markdown } from "./markdown";

/** Whether a list is loose depends on its later items, and the page draws both kinds alike. */
const html = (tokens: ReturnType<typeof lex>) => Parser.parse(tokens).replace(/<\/?p>|\n(?=<)/g, "");

const lines = [
  ...["", "", "plain **bold**", "# Title", "---", "===", "> quote", "    indented"],
  ...["- item", "  - nested", "  more", "1. one", "* other", "```js", "```", "~~~", "  ```"],
  ...["| a | b |", "| a | b |\n|---|---|", "| 1 | 2 |"],
  ...["\\begin{align}", "\\end{align}", "| `a|b` | c | d |", "$$", "\\[", "\\]", "$$ \\alpha", "x $$", "so $x$"],
];

test("however a text arrives, it reads as it does whole", () => {
  const texts = fc.array(fc.constantFrom(...lines), { maxLength: 14, size: "max" });
  const property = fc.property(
    texts,
    fc.constantFrom("\n", "\r\n"),
    fc.integer({ min: 1, max: 12 }),
    (parts, end, step) => {
      const text = parts.join(end);
      const growing = new GrowingMarkdown();
      for (let length = 0; length < text.length; length += step) growing.read(text.slice(0, length));
      expect(html(growing.read(text))).toBe(html(lex(text)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("finished blocks, items, rows and lines are not read again", () => {
  const reread = (text: string, more: string) => {
    const growing = new GrowingMarkdown();
    return [growing.read(text)[0], growing.read(text + more)[0]];
  };
  const [paragraph, paragraphLater] = reread("one\n\ntwo\n", "three\n");
  expect(paragraphLater).toBe(paragraph);
  const [list, listLater] = reread("- a\n- b\n", "- c\n");
  expect(listLater.items[0]).toBe(list.items[0]);
  const [table, tableLater] = reread("| a |\n|---|\n| 1 |\n| 2 |\n", "| 3 |\n");
  expect(tableLater.rows[0]).toBe(table.rows[0]);
  expect(reread("```\na\nb\n", "c\n")[1].raw).toBe("```\nc\n");
});

test("bold that is still being written shows no asterisks, and code keeps its own", () => {
  const read = (text: string) => html(new GrowingMarkdown().read(text)).trim();
  for (const text of ["So **far", "So **far ", "So **far*"]) expect(read(text)).toBe("So <strong>far</strong>");
  for (const text of ["2**8", "`f(**a)` so", "```\nf(**a"]) expect(read(text)).toBe(html(lex(text)).trim());
});

test("a comment keeps its colour across chunks, and finished chunks are not highlighted again", () => {
  const code = `${"let a = 1;\n".repeat(6)}/*\n${"let b;\n".repeat(9)}*/\nlet c;`;
  const growing = new GrowingCode("js");
  for (let length = 0; length < code.length; length++) growing.read(code.slice(0, length));
  const chunks = growing.read(code);
  expect(JSON.stringify(chunks).match(/hljs-keyword/g)).toHaveLength(7);
  expect(growing.read(`${code}\n`)[0]).toBe(chunks[0]);
});

test("a very long last line is not highlighted, and the lines before it are", () => {
  const line = `[${'"word",'.repeat(5000)}`;
  const nodes = new GrowingCode("json").read(`"first"\n${line}`).flat();
  expect(nodes.filter(({ type }) => type === "element")).toHaveLength(1);
  expect(nodes.at(-1)).toEqual({ type: "text", value: line });
});

function formulas(text: string) {
  const found: string[] = [];
  walkTokens(lex(text), (token) => void (isMaths(token) && found.push(`${token.maths}: ${token.text.trim()}`)));
  return found;
}

test.each([
  "Tea is $3, cake $4.50",
  "From $3-$4, or US$5/CA$6, or $5 to 10$.",
  "It costs 5$ here and 6$ there",
  "Cheap ($), middling ($$) and dear ($$$), or ($$) again",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is shell
  "Set $HOME/$USER, $A:${B} and `$x$`, for $5 or `$y`",
  "An escaped \\$x\\$ and a note \\[1\\]",
  "$$ is the shell's id\n- and a list",
])("%s holds no maths", (text) => {
  expect(formulas(text)).toEqual([]);
});

test.each([
  ["For $5, **$a_1 * b_1$** and ($2x$)", ["inline: a_1 * b_1", "inline: 2x"]],
  ["面积是$x^2$，and \\( y_1 \\)", ["inline: x^2", "inline: y_1"]],
  ["$$a$$ then \\[b = 1\\]", ["display: a", "display: b = 1"]],
  ["So:\n$$\na\n=\n- b\n$$\nand $c$", ["closed: a\n=\n- b", "inline: c"]],
  ["1. So:\n   \\[\n   a\n   + b\n   \\]\n2. End", ["closed: a\n+ b"]],
  ["$$\na\n\nNever closed, but $b$ is", ["open: a", "inline: b"]],
])("%j holds maths", (text, expected) => {
  expect(formulas(text)).toEqual(expected);
});

test("nesting past the limit is shown as text", () => {
  for (const text of [`${">".repeat(5000)} deep`, `${"- ".repeat(2000)}deep`]) {
    expect(renderToStaticMarkup(<Markdown text={text} progress="whole" />)).toContain("deep");
  }
});
