import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chatGpt, smallChat } from "@/lib/testing/exported-chats";
import { fingerprints } from "../fingerprints";
import { toRows } from "../to-rows";
import { readChat } from ".";

const shape = async (chat) =>
  (await readChat(chat)).turns.map(({ text, followsId, attempts }) => [
    followsId,
    text,
    ...attempts.map((attempt) => `${attempt.kind} ${attempt.status}: ${attempt.text}`),
  ]);
const answer = async (chat) => (await readChat(chat)).turns[0].attempts[0];

describe("ChatGPT", () => {
  test("edits become versions, regenerations become retries, and the current branch stays current", async () => {
    const chat = chatGpt(
      "c",
      [
        ["q1", null, "user", "Tea?"],
        ["a1", "q1", "assistant", "Green."],
        ["a2", "q1", "assistant", "Black."],
        ["q2", "a1", "user", "Milk?"],
        ["a3", "q2", "assistant", "No."],
        ["q3", "a1", "user", "Sugar?"],
      ],
      { current_node: "a3" },
    );
    expect(await shape(chat)).toEqual([
      [null, "Tea?", "initial completed: Green.", "retry completed: Black."],
      ["a1", "Milk?", "initial completed: No."],
      ["a1", "Sugar?", "initial failed_before_output: "],
    ]);
    expect((await readChat(chat)).headAttemptId).toBe("a3");
    expect((await readChat({ ...chat, current_node: "gone" })).headAttemptId).toBe("a2");
  });

  test.each([
    [{ status: "in_progress" }, "interrupted", "unfinished_in_export"],
    [{ status: "finished_partial_completion" }, "interrupted", "unfinished_in_export"],
    [{ status: "something_new" }, "interrupted", "unfinished_in_export"],
    [
      { status: "finished_successfully", metadata: { finish_details: { type: "interrupted" } } },
      "interrupted",
      "unfinished_in_export",
    ],
    [
      { status: "finished_successfully", metadata: { finish_details: { type: "max_tokens" } } },
      "incomplete",
      "max_tokens",
    ],
    [{ status: "finished_successfully", metadata: { finish_details: { type: "stop" } } }, "completed", null],
  ])("%j is %s", async (more, status, reason) => {
    expect(await answer(smallChat("c", "Half", more))).toMatchObject({ status, reason, text: "Half" });
  });

  test("hidden context and tool traffic are left out, thoughts are reasoning, and a file is named", async () => {
    const picture = { content_type: "multimodal_text", parts: [{ content_type: "image_asset_pointer" }, "What bird?"] };
    const chat = chatGpt("c", [
      ["s", null, "system", "secret"],
      ["h", "s", "user", "secret", { metadata: { is_visually_hidden_from_conversation: true } }],
      ["q", "h", "user", "", { content: picture }],
      ["t", "q", "assistant", "", { content: { content_type: "thoughts", thoughts: [{ content: "Red breast." }] } }],
      ["a", "t", "assistant", "Let me look."],
      ["call", "a", "assistant", "secret", { recipient: "web" }],
      ["result", "call", "tool", "secret"],
      ["b", "result", "assistant", "A robin【3†source】\uE200cite\uE202turn0search1\uE201, 【not a citation】."],
    ]);
    expect(await shape(chat)).toEqual([
      [
        null,
        "What bird?\n\n[Not imported: an image]",
        "initial completed: Let me look.\n\nA robin, 【not a citation】.",
      ],
    ]);
    expect((await answer(chat)).reasoning).toBe("Red breast.");
    expect(JSON.stringify(await readChat(chat))).not.toContain("secret");
  });

  test("an answer that went on after a break is two attempts, not one", async () => {
    const chat = chatGpt("c", [
      ["q", null, "user", "Count."],
      ["a", "q", "assistant", "One, t", { metadata: { finish_details: { type: "max_tokens" } } }],
      ["b", "a", "assistant", "wo."],
    ]);
    expect(await shape(chat)).toEqual([[null, "Count.", "initial incomplete: One, t", "continue completed: wo."]]);
  });

  test("whatever the links, a chat keeps every word or is refused for its loop", async () => {
    const node = fc.tuple(fc.nat(12), fc.constantFrom("user", "assistant", "tool"), fc.boolean());
    const property = fc.asyncProperty(fc.array(node, { maxLength: 12 }), async (links) => {
      const nodes = links.map(([parent, role, cut], id) => [
        `${id}`,
        `${parent}`,
        role,
        `<${id}>`,
        cut && { status: "in_progress" },
      ]);
      const chat = chatGpt("c", [["first", null, "user", "Hello"], ...nodes]);
      const loops = (id, steps = 0) => id < links.length && (steps > 12 || loops(links[id][0], steps + 1));
      if (links.some((_, id) => loops(id))) return void (await expect(readChat(chat)).rejects.toThrow("loop"));
      const document = await readChat(chat);
      const { turns, attempts } = await toRows("person", { document, prints: await fingerprints(document) });
      for (const [, , role, text, cut] of nodes) {
        const holders = [...turns, ...attempts].filter((row) => row.text.includes(text));
        expect(holders).toHaveLength(role === "tool" ? 0 : 1);
        if (role === "assistant" && cut) expect(holders[0].status).toBe("interrupted");
      }
      for (const turn of turns) expect(attempts.some(({ turnId }) => turnId === turn.id)).toBe(true);
    });
    await fc.assert(property, { seed: 7, numRuns: 400 });
  });
});

describe("Open WebUI", () => {
  const chat = (reply) => ({
    id: "w",
    pinned: true,
    created_at: 1_700_000_000,
    chat: {
      title: "Moon",
      history: {
        currentId: "q",
        messages: {
          q: { parentId: null, childrenIds: ["stale"], role: "user", content: "How far?" },
          a: { parentId: "q", role: "assistant", model: "llama", ...reply },
        },
      },
    },
  });

  test("stale links are ignored, and embedded reasoning and tool calls leave the text", async () => {
    const thought = '<details type="reasoning" done="true">\n<summary>Thought</summary>\n&gt; 1 &lt; 2\n</details>\n';
    const source = chat({ content: `${thought}<details type="tool_calls" name="x"></details>\nFar.` });
    expect(await readChat(source)).toMatchObject({
      title: "Moon",
      pinned: true,
      headAttemptId: "a",
      createdAt: "2023-11-14T22:13:20.000Z",
    });
    expect(await answer(source)).toMatchObject({
      status: "completed",
      text: "Far.",
      reasoning: "1 < 2",
      model: "open-webui/llama",
    });
    expect(await shape(source.chat)).toEqual(await shape(source));
  });

  test.each([
    [
      { content: "Fa", done: false },
      { status: "interrupted", reason: "unfinished_in_export" },
    ],
    [
      { content: '<details type="reasoning"><summary>…</summary>\n> Hm' },
      { status: "failed_before_output", reasoning: "Hm" },
    ],
    [
      { content: "", done: true, error: { content: "Quota" } },
      { reason: "provider_error", diagnostics: { message: "Quota" } },
    ],
    [
      { content: "", output: [{ type: "message", content: [{ text: "Far." }] }] },
      { status: "completed", text: "Far." },
    ],
  ])("%j ends as %j", async (reply, expected) => expect(await answer(chat(reply))).toMatchObject(expected));
});

describe("LibreChat", () => {
  const question = {
    messageId: "q",
    parentMessageId: "00000000-0000-0000-0000-000000000000",
    isCreatedByUser: true,
    text: "Why?",
  };
  const reply = { messageId: "a", parentMessageId: "q", isCreatedByUser: false, text: "Because" };

  test("the flat and the nested form give the same chat", async () => {
    const expected = [[null, "Why?", "initial completed: Because"]];
    const tree = [{ ...question, children: [reply] }];
    for (const form of [{ messages: [reply, question] }, { messages: tree }, { messagesTree: tree }]) {
      expect(await shape(form)).toEqual(expected);
    }
  });

  test.each([
    [{ unfinished: true }, { status: "interrupted" }],
    [{ unfinished: false, finish_reason: "incomplete" }, { status: "interrupted" }],
    [{ finish_reason: "length" }, { status: "incomplete", reason: "length" }],
    [{ error: true }, { status: "failed_before_output", text: "", diagnostics: { message: "Because" } }],
    [
      { content: [{ type: "think", think: "Hm" }, null, { type: "text", text: "So." }] },
      { text: "So.", reasoning: "Hm" },
    ],
  ])("%j ends as %j", async (more, expected) => {
    expect(await answer({ messages: [question, { ...reply, ...more }] })).toMatchObject(expected);
  });
});
