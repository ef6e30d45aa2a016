import { expect, test } from "vitest";
import { chatGpt, smallChat } from "@/lib/testing/exported-chats";
import { readChat } from ".";

const answerIn = async (chat) => (await readChat(chat)).turns[0].attempts[0].text;
const mark = (...fields) => `\uE200${fields.join("\uE202")}\uE201`;

test.each([
  [`See ${mark("entity", '["museum","The \\"Old\\" Mill","in town"]')}.`, 'See The "Old" Mill.'],
  [`Buy ${mark("product_entity", '["turn0product1", "a kettle"]')}.`, "Buy a kettle."],
  [`See ${mark("entity", "Saturn")}.`, "See Saturn."],
  [mark("url", "Tides [live]", "https://tides.example/a_(b)"), "[Tides \\[live\\]](<https://tides.example/a_(b)>)"],
  [`At ${mark("url", "the port", "turn0search2")}.`, "At the port."],
  [`${mark("image_group", '{"query":["otters"]}')}\nOtters.`, "[Not imported: images]\nOtters."],
  [mark("i", "turn0image0", "turn0image1"), "[Not imported: images]"],
  [mark("video", "Knots", "turn0youtube1"), "[Not imported: a video, “Knots”]"],
  [`Rain.${mark("forecast", "turn0forecast0")}`, "Rain.[Not imported: something that only ChatGPT can show]"],
  [`\uE203It floats.\uE204${mark("filecite", "turn0file0", "L1-L2")}\uE206`, "It floats."],
  ["Stopped at \uE200cite\uE202turn0sea", "Stopped at "],
])("the marks in %j read as %j", async (written, shown) => {
  expect(await answerIn(smallChat("c", written))).toBe(shown);
});

function canvas(command, call, type) {
  const text = typeof call === "string" ? call : JSON.stringify(call);
  return chatGpt("c", [
    ["q", null, "user", "Write it."],
    ["call", "q", "assistant", "", { recipient: `canmore.${command}`, content: { content_type: "code", text } }],
    ["reply", "call", "tool", "Done, says the tool.", { metadata: { canvas: { textdoc_type: type } } }],
    ["a", "reply", "assistant", "There."],
  ]);
}

test.each([
  ["create_textdoc", { name: "Toast", type: "document", content: "To *us*." }, "document", "**Toast**\n\nTo *us*."],
  ["create_textdoc", { name: "sum", type: "code/python", content: "1 + 1" }, null, "**sum**\n\n```python\n1 + 1\n```"],
  ["update_textdoc", { updates: [{ pattern: ".*", replacement: "To all." }] }, "document", "To all."],
  [
    "update_textdoc",
    { updates: [{ pattern: "(a+)+$", replacement: "2 + 2" }] },
    "code/python",
    "[Not imported: the place in the canvas document where this text went]\n\n```python\n2 + 2\n```",
  ],
  ["comment_textdoc", { comments: [{ pattern: "us", comment: "Say who." }] }, "document", "Comment: Say who."],
  [
    "create_textdoc",
    '{"name": "Toast", "content": "To u',
    null,
    '[Not imported: a canvas document that cannot be read. This is what the export has of it]\n\n```\n{"name": "Toast", "content": "To u\n```',
  ],
])("the canvas's %s of %j stays in the answer", async (command, call, type, shown) => {
  expect(await answerIn(canvas(command, call, type))).toBe(`${shown}\n\nThere.`);
});
