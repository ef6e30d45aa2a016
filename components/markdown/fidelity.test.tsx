import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { decodeEntities, toCells, toHtml } from "@/lib/markdown/convert";
import { lex } from "@/lib/markdown/lex";
import { joinParts } from "@/lib/markdown/seam";
import { Markdown } from "./markdown";

const markup = (props) => renderToStaticMarkup(<Markdown progress="whole" {...props} />);

/** What a reader sees, with a bar at each edge of a block. Styles leave no trace, so words that they join are joined. */
function seen(html) {
  const text = html
    .replace(/<li value="(\d+)">/g, " ¦ $1. ")
    .replace(/<\/?(p|li|td|th|h\d|br|pre|figcaption|div|blockquote)\b[^>]*>/g, " ¦ ")
    .replace(/<[^>]*>/g, "");
  return decodeEntities(text.replaceAll("&#x27;", "'"))
    .replace(/\s*(¦\s*)+/g, " ¦ ")
    .replace(/^ ¦ | ¦ $/g, "");
}

/** The blocks of an answer that came in these parts. */
const blocks = (...parts) =>
  parts.map((text, at) => markup({ text, before: joinParts(parts.slice(0, at)), after: parts.slice(at + 1) }));

const wordsOf = (text) => text.match(/\p{sc=Han}|\p{sc=Hang}|[A-Za-z\d]+/gu) ?? [];

function firstMissing(wanted, shown) {
  let at = 0;
  return wanted.find((word) => {
    at = shown.indexOf(word, at) + 1;
    return at === 0;
  });
}

const word = fc.constantFrom("tide", "port", "Mon", "7", "42", "1945", "港", "일");
const phrase = fc
  .tuple(word, word, word)
  .chain(([a, b, c]) =>
    fc.constantFrom(
      ...[
        a,
        `${a} ${b}`,
        `${a}.`,
        `**${a} ${b}**`,
        `*${a}*`,
        `_${a}_`,
        `~~${a}~~`,
        `\`${a} | ${b}\``,
        `<${a}>`,
        `${a}: ${b}`,
      ],
      ...[
        `${a}~${b}`,
        `~/${a}`,
        `${a}*${b}*${c}`,
        `${a}**2`,
        `${a}_${b}_${c}`,
        `__${a}__`,
        `$5 ${a}`,
        `#${a}`,
        `${a} | ${b}`,
      ],
      ...[
        `${a}[1]`,
        "[1][2]",
        `${a}[^3]`,
        `[${a}](${b})`,
        `<${a}:${b}>`,
        `https://${a}.example/${b}`,
        `**${a}：**${b}`,
      ],
    ),
  );
const sentence = fc.array(phrase, { minLength: 1, maxLength: 4 }).map((phrases) => phrases.join(" "));
const block = fc
  .tuple(sentence, sentence, word)
  .chain(([a, b, c]) =>
    fc.constantFrom(
      ...[
        a,
        `${a}\n${b}`,
        `## ${a}`,
        `> ${a}\n> ${b}`,
        `- ${a}\n  - ${b}`,
        `3. ${a}\n7. ${b}`,
        `${a}\n---`,
        `    ${a}`,
      ],
      ...[`\`\`\`js ${c}\n${a}\n\n${b}\n\`\`\``, `| ${c} | ${c} |\n|---|---|\n| ${a} | ${b} |\n| ${c} | ${c} | ${c} |`],
      ...[`[1]: https://${c}.example`, `[2]: https://b.example "${c}"`, `[Step 1]: ${c}`, `[^3]: ${a}`],
    ),
  );
const answer = fc
  .tuple(fc.array(block, { minLength: 1, maxLength: 4 }), fc.constantFrom("\n\n", "\n"))
  .map(([all, gap]) => all.join(gap));
const runs = { seed: 1, numRuns: 400 };

test("every word and number of an answer can be read, in order: whole, streaming, or cut anywhere", () => {
  const property = fc.property(answer, fc.nat(), (whole, at) => {
    const start = whole.slice(0, at % (whole.length + 1));
    for (const [text, progress] of [
      [whole, "whole"],
      [start, "growing"],
      [start, "cut"],
    ]) {
      expect(firstMissing(wordsOf(text), wordsOf(seen(markup({ text, progress }))))).toBeUndefined();
    }
  });
  fc.assert(property, runs);
});

test("an answer that is cut anywhere and continued loses no letter, and shows no mark that it would not show whole", () => {
  const marks = (text) => text.replace(/[^*_`~]/g, "");
  const withoutHeadings = (html) => html.replace(/<thead>.*?<\/thead>/gs, "");
  const property = fc.property(answer, fc.nat(), fc.nat(), (whole, one, other) => {
    const [a, b] = [one % whole.length, other % whole.length].sort((x, y) => x - y);
    const parts = [whole.slice(0, a), whole.slice(a, b), whole.slice(b)];
    const shown = blocks(...parts).join("");
    expect(firstMissing([...wordsOf(whole).join("")], seen(shown))).toBeUndefined();
    const joined = markup({ text: joinParts(parts) });
    const body = (html) => marks(seen(withoutHeadings(html).replace(/<figcaption.*?<\/figcaption>/gs, "")));
    expect(body(shown)).toBe(body(joined));
  });
  fc.assert(property, runs);
});

test.each([
  "It takes 2~4 hours, or 6~8 by sea",
  "Edit ~/.profile (~/.zprofile)",
  "So 2*3*7 is 42, x**2 + y**2 is 1, and (a+b)*(c+d)*e grows",
  "面积是长*宽*高",
  "Match src/**/*.ts and lib/**/*.js, or *.png,*.jpg",
  "Call __init__ in C:\\work\\.git on \\\\server",
  "Use a[i](x), <std::vector> and <br> tags",
  ">50% agreed",
  "[Step 2]: Unpack",
  "[the script](javascript:alert(1))",
])("%s is shown as it was written", (text) => {
  expect(seen(markup({ text }))).toBe(text);
});

test.each([
  ["**警告：**先关机。**「必須」**です", "警告：先关机。「必須」です"],
  ["A *light* touch, **bold**ly, ~~not~~ __two words__", "A light touch, boldly, not two words"],
  ["1. a\n3. b\n3. c", "1. ¦ a ¦ 3. ¦ b ¦ 3. ¦ c"],
  ["| a | b |\n|---|---|\n| `x | y` | $P(A|B)$ |\n| 1<br>2 | 3 | 4 |", "a ¦ b ¦ x | y ¦ 1 ¦ 2 ¦ 3 ¦ 4"],
  ["| $|x|$ | b |\n|---|---|\n| $5 | $6 |", "b ¦ $5 ¦ $6"],
  ["In 2020[1][2].[^4]\n\n[1]: https://a.example\n[^4]: Log", "In 2020[1][2].[4] ¦ [1]: https://a.example ¦ [4]: Log"],
])("%j reads as %j", (text, expected) => {
  expect(seen(markup({ text }))).toBe(expected);
});

const linksIn = (html) =>
  [...html.matchAll(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/g)].map(([, href, text]) => [seen(text), href]);

test.each([
  ["见 https://a.example/x，再重启", "whole", [["https://a.example/x", "https://a.example/x"]]],
  ["见https://a.example/wiki/港口。", "whole", [["https://a.example/wiki/港口", "https://a.example/wiki/港口"]]],
  [
    "[the guide][g] 9[1](https://b.example)\n\n[g]: https://a.example",
    "whole",
    [
      ["the guide", "https://a.example"],
      ["[1]", "https://b.example"],
      ["[g]", "https://a.example"],
      ["https://a.example", "https://a.example"],
    ],
  ],
  ["See [the guide](https://a.exam", "cut", []],
  ["See https://a.", "growing", []],
  ["See https://a.example and", "cut", [["https://a.example", "https://a.example"]]],
])("the links of %j, %s", (text, progress, links) => {
  expect(linksIn(markup({ text, progress }))).toEqual(links);
});

const table = "| a | b |\n|---|---|\n";

test.each([
  ["bold", "So **very ", "late** now", ["So very", "late now"]],
  ["a year", "It ended in", " 1945. Then", ["It ended in", "1945. Then"]],
  ["an item", "1. a\n2. b", "c\n3. d", ["1. ¦ a ¦ 2. ¦ b", "2. ¦ c ¦ 3. ¦ d"]],
  ["the next item", "1. a\n2. b", "3. d", ["1. ¦ a ¦ 2. ¦ b", "3. ¦ d"]],
  ["a row", `${table}| 1 | 2`, "0 |\n| 3 | 4 |", ["a ¦ b ¦ 1 ¦ 2", "a ¦ b ¦ 0 ¦ 3 ¦ 4"]],
  ["the row again", `${table}| 1 | 2`, "| 1 | 20 |", ["a ¦ b ¦ 1 ¦ 2", "a ¦ b ¦ 1 ¦ 20"]],
  ["the table again", `${table}| 1 |`, `${table}| 3 | 4 |`, ["a ¦ b ¦ 1", "a ¦ b ¦ 3 ¦ 4"]],
  ["a formula", "So $\\frac{1}", "{2}$ of it", ["So", "of it"]],
  ["a closing fence", "```js\na\n``", "`\n\nDone", ["js ¦ a", "Done"]],
  ["code", "```js\nlet a", " = 1;\n```", ["jsContinues below ¦ let a", "jsContinued from above ¦ = 1;"]],
  [
    "code in a list",
    "2. Run\n   ```js\n   a",
    "b\n   ```\n3. End",
    ["2. ¦ Run ¦ jsContinues below ¦ a", "2. ¦ jsContinued from above ¦ b ¦ 3. ¦ End"],
  ],
  ["words and a new fence", "```js\na", "Next:\n```js\nb\n```", ["js ¦ a", "Next: ¦ js ¦ b"]],
])("a continuation that goes on with %s reads as one", (_name, first, second, expected) => {
  expect(blocks(first, second).map((html) => seen(html).trim())).toEqual(expected);
});

test("both halves of a cut link lead to the whole address", () => {
  expect(blocks("See https://a.exa", "mple/x now").flatMap(linksIn)).toEqual([
    ["https://a.exa", "https://a.example/x"],
    ["mple/x", "https://a.example/x"],
  ]);
});

test.each([
  ["bare", " = 2;\n```"],
  ["in a new fence", "```js\n = 2;\n```"],
  ["in a new fence, from the start of the line", "```js\nlet b = 2;\n```"],
  ["in a new bare fence", "```\nlet b = 2;\n```"],
])("code that is continued %s is one program", (_name, rest) => {
  expect(joinParts(["```js\nlet a;\nlet b", rest])).toBe("```js\nlet a;\nlet b = 2;\n```");
});

test("rich text has no marks, and nothing in it can run or fetch", () => {
  const html = toHtml(
    "**Due** <img src=x> $a<b$ ![chart](https://a.example/c.png) [x](javascript:y)\n\n4. `<i>`\n9. b",
  );
  expect(html).toContain("<strong>Due</strong> &lt;img src=x&gt; $a&lt;b$");
  expect(html).toContain('<li value="9">');
  expect(html).not.toMatch(/<img|<i>|href="javascript/);
});

test("a table is copied as cells of text, and never as formulas", () => {
  const [token] = lex('| a | b |\n|---|---|\n| =SUM(A1) | -5.5 |\n| **@me** | -1+cmd |\n| 1<br>2 | "x" |');
  expect(toCells(token)).toBe('a\tb\n\'=SUM(A1)\t-5.5\n\'@me\t\'-1+cmd\n"1\n2"\t"""x"""');
});

test.each(["*a ", "**a ", "~~a ", "[a](", "| `", "$a|", "\\begin{align}", "_a ", "**港 "])(
  "%j 10,000 times is all shown",
  (piece) => {
    const text = `| a | b |\n|---|---|\n| ${piece.repeat(10_000)}`;
    expect(markup({ text }).length).toBeGreaterThan(10_000);
  },
);
