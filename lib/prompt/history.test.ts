import { afterAll, expect, test } from "vitest";
import { followAttempt, stopAttempt } from "@/lib/attempts/commands";
import { config } from "@/lib/config";
import { ask, ended, runtime, startRuntime, storedAs, userId } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";
import { continueInstruction } from "./messages";

const provider = await startProvider();
config().providers.push(
  { ...provider.model("chat").provider, models: ["model"] },
  { ...provider.model("chat", { id: "small", contextWindow: 2000 }).provider, models: ["model"] },
  { ...provider.model("anthropic", { id: "signing" }).provider, models: ["model"] },
);
config().tools.examples = true;
await startRuntime();
afterAll(provider.close);

const invoice = { customer: "Acme", amount: 5 };
/** The history, which follows the system message. */
const said = ({ body }) => body.messages.slice(1).map(({ role, content }) => `${role}: ${content}`);

/** Sends a turn and has the provider answer it. Gives the attempt as it ended, and the provider's request. */
async function turn(text, answer, options = {}) {
  const { id, conversationId } = await ask(text, options);
  const exchange = await provider.next();
  await answer(exchange, id);
  return { ...(await ended(id)), conversationId, exchange };
}
const fine = (exchange) => exchange.text("fine").finish();

test("Continue asks in a user message, and a later turn sees the chain as one answer", async () => {
  const { id, conversationId } = await turn("count", (x) => x.text("one ").end());
  const second = await followAttempt(runtime, { userId }, id, "continue");
  (await provider.next()).text("two ").end();
  await ended(second.id);
  const third = await followAttempt(runtime, { userId }, second.id, "continue");
  const exchange = await provider.next();
  expect(said(exchange)).toEqual(["user: count", "assistant: one two ", `user: ${continueInstruction}`]);
  exchange.reply(400, {});
  await ended(third.id);
  const retried = await followAttempt(runtime, { userId }, third.id, "retry");
  (await provider.next()).text("three").finish();
  expect(await ended(retried.id)).toMatchObject({ kind: "retry", continuesId: second.id, text: "three" });
  const next = await turn("thanks", fine, { conversationId });
  expect(said(next.exchange)).toEqual(["user: count", "assistant: one two three", "user: thanks"]);
});

test("a turn stopped before any text leaves no empty message and no two user messages in a row", async () => {
  const { conversationId } = await turn("first", (_, id) => stopAttempt(runtime, userId, id));
  expect(said((await turn("hi", fine, { conversationId })).exchange)).toEqual(["user: first\n\nhi"]);
});

test("cut arguments are kept as a draft, stop the round's other calls, and are never sent back", async () => {
  const cut = await turn("bill", (x) =>
    x.call("create_invoice", invoice).call("create_invoice", '{"customer":"Ac').finish(),
  );
  expect(cut).toMatchObject({ status: "interrupted", reason: "cut_tool_call" });
  expect(cut.toolCalls).toMatchObject([
    { state: "abandoned" },
    { state: "invalid", whole: false, arguments: '{"customer":"Ac' },
  ]);
  const [_system, ...messages] = (await turn("hi", fine, { conversationId: cut.conversationId })).exchange.body
    .messages;
  expect(messages[1].tool_calls).toHaveLength(1);
  expect(messages[2]).toMatchObject({
    tool_call_id: messages[1].tool_calls[0].id,
    content: expect.stringContaining("never ran"),
  });
});

test("a prompt that the content filter refused does not poison the next", async () => {
  const { conversationId } = await turn("bad", (x) =>
    x.reply(400, { error: { code: "content_filter", message: "no" } }),
  );
  expect(said((await turn("hi", fine, { conversationId })).exchange)).toEqual(["user: hi"]);
});

test("a chat longer than the window leaves out whole old turns, and says so", async () => {
  const { conversationId } = await turn(`oldest ${"word ".repeat(3000)}`, fine);
  await turn("middle", fine, { conversationId });
  const last = await turn("newest", fine, { conversationId, model: "small/model" });
  expect(said(last.exchange)).toEqual(["user: middle", "assistant: fine", "user: newest"]);
  expect(last.diagnostics.omittedTurns).toBe(1);
});

test.for([
  ["names no window", "Context size has been exceeded."],
  ["names one below the operator's", "The maximum context length is 700 tokens."],
])("an error that %s shortens that conversation's history, and nobody else's", async ([, message]) => {
  const chat = async () => {
    const options = { model: "small/model" };
    for (const _ of [1, 2, 3, 4])
      ({ conversationId: options.conversationId } = await turn("word ".repeat(200), fine, options));
    return options;
  };
  const [mine, theirs] = [await chat(), await chat()];
  const failed = await turn("more", (x) => x.reply(400, { error: { message } }), mine);
  const retry = await followAttempt(runtime, { userId }, failed.id, "retry");
  const shorter = await provider.next();
  fine(shorter);
  await ended(retry.id);
  expect(said(failed.exchange)).toHaveLength(9);
  expect(said(shorter).length).toBeGreaterThan(1);
  expect(said(shorter).length).toBeLessThan(9);
  expect(said((await turn("more", fine, theirs)).exchange)).toHaveLength(9);
});

test("an edit starts a branch without the turns after it", async () => {
  const { conversationId } = await turn("one", fine);
  const { turnId } = await turn("two", fine, { conversationId });
  await turn("three", fine, { conversationId });
  const edited = await turn("2", fine, { conversationId, editOf: turnId });
  expect(said(edited.exchange)).toEqual(["user: one", "assistant: fine", "user: 2"]);
});

test("a signature goes back to the model that wrote it, and to no other", async () => {
  const answer = async (x) => {
    const signature = {
      type: "content_block_delta",
      index: 0,
      delta: { type: "signature_delta", signature: "signed" },
    };
    x.reasoning("private thought")
      .raw(`data: ${JSON.stringify(signature)}\n\n`)
      .call("list_invoices", {})
      .finish();
    fine(await provider.next());
  };
  const { conversationId } = await turn("list", answer, { model: "signing/model" });
  expect(provider.requests.at(-1).body.messages[1].content[0]).toMatchObject({ type: "thinking", signature: "signed" });
  const other = await turn("hi", fine, { conversationId, model: "mock/model" });
  expect(JSON.stringify(other.exchange.body)).not.toMatch(/private thought|signed/);
});

test("two rounds with one call id both run, and history repeats no id", async () => {
  const { id } = await ask("bill twice");
  (await provider.next()).call("create_invoice", invoice, "c0").finish();
  (await provider.next()).call("create_invoice", { ...invoice, amount: 6 }, "c0").finish();
  const last = await provider.next();
  fine(last);
  await storedAs(id, {
    status: "completed",
    toolCalls: [
      { state: "succeeded", heard: true },
      { state: "succeeded", heard: true },
    ],
  });
  expect(new Set(last.body.messages.flatMap((message) => message.tool_call_id ?? [])).size).toBe(2);
});

test("a model that never stops calling tools ends at the round limit", async () => {
  provider.onRequest((x) => x.call("list_invoices", {}).finish());
  const attempt = await ended((await ask("loop")).id);
  provider.onRequest();
  expect(attempt).toMatchObject({ status: "incomplete", reason: "tool_round_limit" });
  expect(attempt.toolCalls).toHaveLength(config().tools.maxRounds);
});

test.for([
  ['{"n":1}', "completed", { state: "valid", value: { n: 1 } }],
  ['```json\n{"n":1}\n```', "completed", { state: "valid", value: { n: 1 } }],
  ['{"n":1,"s":"\\u0000"}', "completed", { state: "valid", value: { n: 1, s: "\0" } }],
  ['{"n":1}', "limit", { state: "draft", errors: [] }],
  ['{"n":"one"}', "completed", { state: "draft", errors: ["/n must be number"] }],
  ['{"n":', "completed", { state: "draft", errors: [expect.stringContaining("not JSON")] }],
  [
    `{"n":1,"slow":"${"a".repeat(50)}!"}`,
    "completed",
    { state: "draft", errors: [expect.stringContaining("did not end")] },
  ],
])("the structured answer %s, ending %s", async ([text, ending, structured]) => {
  const schema = {
    type: "object",
    properties: { n: { type: "number" }, slow: { pattern: "^(a+)+$" } },
    required: ["n"],
  };
  expect((await turn("json", (x) => x.text(text).finish(ending), { schema })).structured).toEqual(structured);
});
