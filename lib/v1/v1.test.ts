import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { deleteTransient } from "@/lib/attempts/sql/delete-transient";
import { config } from "@/lib/config";
import { readEvents } from "@/lib/testing/client";
import { query } from "@/lib/testing/database";
import { png } from "@/lib/testing/files";
import { runtime } from "@/lib/testing/in-process";
import { apis, providerForFile } from "@/lib/testing/round";
import { serveRoutes } from "@/lib/testing/routes";
import { frame } from "@/lib/wire/frame";

const { url, databaseUrl, admin, newPerson } = await serveRoutes();
const provider = await providerForFile();
config().providers.push(...apis.map((api) => provider.model(api, { id: api }).provider));
const { client: person, id: personId } = await newPerson();
const { key: apiKey } = await person.post("/api/account/keys", { name: "Editor" });
const baseURL = `${url}/v1`;
const openai = new OpenAI({ baseURL, apiKey });

const messages = [{ role: "user", content: "Hello" }];
const weather = { name: "weather", description: "Tells the weather.", parameters: { type: "object", properties: {} } };
const chat = (body, options?) => openai.chat.completions.create({ model: "chat/model", messages, ...body }, options);
const respond = (body, options?) => openai.responses.create({ model: "chat/model", input: "Hello", ...body }, options);
const refusal = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const statusOf = async (id) => (await person.get(`/api/attempts/${id}`)).status;

/** What the provider is sent, and what the caller gets once it has answered. */
async function exchange(asking, answer = (exchange) => exchange.text("Hi").finish("completed", 3)) {
  const sent = await provider.next();
  answer(sent);
  return { sent: sent.body, got: await asking };
}

describe("what the model is given", () => {
  const image = `data:image/png;base64,${png.toString("base64")}`;
  const call = (id) => ({ id, type: "function", function: { name: "weather", arguments: '{"city":"Oslo"}' } });

  test("is the caller's request, with nothing added or left out", async () => {
    await person.post("/api/instructions", { text: "Answer in French." });
    const body = {
      messages: [
        { role: "system", content: "Be brief." },
        {
          role: "user",
          content: [
            { type: "image_url", image_url: { url: image } },
            { type: "text", text: "Where?" },
          ],
        },
        { role: "assistant", content: null, tool_calls: [call("a"), call("b")] },
        { role: "tool", tool_call_id: "a", content: "Rain" },
        { role: "tool", tool_call_id: "b", content: "Sun" },
        { role: "user", content: "long ".repeat(200_000) },
      ],
      tools: [{ type: "function", function: { ...weather, strict: true } }],
      tool_choice: { type: "function", function: { name: "weather" } },
      response_format: { type: "json_schema", json_schema: { name: "city", schema: { default: null }, strict: true } },
      ...{ temperature: 0, top_p: 0.5, seed: 7, stop: ["END"], max_tokens: 50, reasoning_effort: "minimal" },
    };
    const { sent } = await exchange(chat({ ...body, user: "x", audio: null }), (sent) => sent.text("Hi").finish());
    expect(sent).toEqual({ ...body, model: "model", stream: true, stream_options: { include_usage: true } });
  });

  test("is put in the provider's dialect", async () => {
    const schema = { type: "object" };
    const body = {
      instructions: "Be brief.",
      input: [
        { role: "user", content: [{ type: "input_image", image_url: image }] },
        { role: "assistant", content: [{ type: "output_text", text: "Let me see." }] },
        ...["a", "b"].map((id) => ({ type: "function_call", call_id: id, name: "weather", arguments: "{}" })),
        ...["b", "a"].map((id) => ({ type: "function_call_output", call_id: id, output: `Result ${id}` })),
      ],
      tools: [{ type: "function", ...weather }],
      text: { format: { type: "json_schema", name: "city", schema } },
      ...{ tool_choice: "required", parallel_tool_calls: false, reasoning: { effort: "high" }, max_output_tokens: 99 },
    };
    expect((await exchange(respond({ ...body, model: "anthropic/model" }))).sent).toMatchObject({
      system: "Be brief.",
      max_tokens: 99,
      tool_choice: { type: "any", disable_parallel_tool_use: true },
      output_config: { effort: "high", format: { type: "json_schema", schema } },
      messages: [
        { role: "user", content: [{ source: { data: png.toString("base64") } }] },
        { role: "assistant", content: [{ text: "Let me see." }, { id: "a" }, { id: "b" }] },
        {
          role: "user",
          content: [
            { tool_use_id: "a", content: "Result a" },
            { tool_use_id: "b", content: "Result b" },
          ],
        },
      ],
    });
    const { input: _input, tools: _tools, ...same } = body;
    expect((await exchange(respond({ ...body, model: "responses/model" }))).sent).toMatchObject(same);
  });

  test("has the model's own signed reasoning again, with the result of its call", async () => {
    const body = { model: "anthropic/model", tools: [{ type: "function", function: weather }] };
    const signature = { type: "content_block_delta", index: 0, delta: { type: "signature_delta", signature: "sig" } };
    const { got } = await exchange(chat(body), (sent) =>
      sent.reasoning("Hm").raw(frame(signature)).call("weather", {}, "toolu_1").finish(),
    );
    const [{ message, finish_reason }] = got.choices;
    expect(finish_reason).toBe("tool_calls");
    const result = { role: "tool", tool_call_id: message.tool_calls[0].id, content: "Rain" };
    const { sent } = await exchange(chat({ ...body, messages: [...messages, message, result] }));
    expect(sent.messages[1].content).toMatchObject([{ thinking: "Hm", signature: "sig" }, { id: "toolu_1" }]);
  });

  test("has the text that the AI SDK only refers to", async () => {
    const model = createOpenAI({ baseURL, apiKey })("chat/model");
    const { got } = await exchange(generateText({ model, messages }), (sent) =>
      sent.reasoning("Hm").text("Hi").finish(),
    );
    const { sent } = await exchange(
      generateText({ model, messages: [...messages, ...got.response.messages, ...messages] }),
    );
    expect(sent.messages.map(({ content }) => content)).toEqual(["Hello", "Hi", "Hello"]);
  });

  test.each([
    ["previous_response_id", () => respond({ previous_response_id: "resp_1" })],
    ["truncation", () => respond({ truncation: "auto" })],
    ["tools.0.type", () => respond({ tools: [{ type: "web_search" }] })],
    ["text.format", () => respond({ model: "anthropic/model", text: { format: { type: "json_object" } } })],
    ["input", () => respond({ input: [{ type: "item_reference", id: "msg_1" }] })],
    [
      "input",
      () => {
        const cut = { type: "function_call", call_id: "a", name: "weather", arguments: '{"ci' };
        return respond({
          model: "anthropic/model",
          input: [cut, { type: "function_call_output", call_id: "a", output: "" }],
        });
      },
    ],
    ["n", () => chat({ n: 2 })],
    ["seed", () => chat({ model: "anthropic/model", seed: 1 })],
    ["stop", () => chat({ model: "responses/model", stop: "END" })],
    ["messages.0.name", () => chat({ messages: [{ ...messages[0], name: "Ann" }] })],
    ["messages", () => chat({ messages: [...messages, { role: "assistant", tool_calls: [call("a")] }] })],
    ["messages", () => chat({ messages: [{ role: "tool", tool_call_id: "a", content: "" }] })],
    [
      "messages.0.content.0.image_url.url",
      () =>
        chat({ messages: [{ role: "user", content: [{ type: "image_url", image_url: { url: `${url}/a.png` } }] }] }),
    ],
  ])("never lacks %s: it is refused by name", async (param, ask) => {
    const before = provider.requests.length;
    expect(await refusal(ask())).toMatchObject({ status: 400, type: "invalid_request_error", param });
    expect(provider.requests).toHaveLength(before);
  });

  test("is not changed when the provider refuses a field", async () => {
    const asking = refusal(chat({ temperature: 2 }));
    const { got } = await exchange(asking, (sent) =>
      sent.reply(400, { error: { message: "Unsupported temperature" } }),
    );
    expect(got).toMatchObject({ status: 400, message: expect.stringContaining("Unsupported temperature") });
  });
});

describe("what the caller gets", () => {
  test("has the provider's count of tokens and its sources, and no estimate", async () => {
    const cited = frame({ choices: [], citations: ["https://example.com/a"] });
    const { got } = await exchange(chat({}), (sent) => sent.text("Hi [1]").raw(cited).finish("limit", 3));
    expect(got).toMatchObject({
      model: "chat/model",
      usage: { prompt_tokens: 10, completion_tokens: 3, total_tokens: 13 },
      choices: [
        { finish_reason: "length", message: { annotations: [{ url_citation: { url: "https://example.com/a" } }] } },
      ],
    });
    const uncounted = await exchange(respond({}), (sent) => sent.text("Hi").finish());
    expect([uncounted.got.output_text, uncounted.got.usage]).toEqual(["Hi", undefined]);
  });

  test("for a broken answer in one piece is an error that holds the text, and is not tried again", async () => {
    const before = provider.requests.length;
    const { got } = await exchange(refusal(chat({})), (sent) => sent.text("Half").call("weather", {}).end());
    expect(got).toMatchObject({ status: 502, code: "no_terminal" });
    expect(got.error.partial.choices).toMatchObject([{ finish_reason: null, message: { content: "Half" } }]);
    expect(JSON.stringify(got.error)).not.toContain("weather");
    expect(provider.requests).toHaveLength(before + 1);
  });

  test("is an error if the provider read only a part of the prompt", async () => {
    const { got } = await exchange(refusal(respond({ input: "word ".repeat(5000) })));
    expect(got).toMatchObject({ status: 400, code: "context_length_exceeded" });
  });

  test("is an error if the server closes the stream early", async () => {
    const { got } = await exchange(chat({ stream: true }), (sent) => sent.text("Half"));
    for (const { sink } of runtime.hub.subscriptions) sink.close();
    expect(
      await refusal(
        (async () => {
          for await (const _chunk of got);
        })(),
      ),
    ).toMatchObject({ code: "stream_closed" });
  });

  test("from our own refusals has OpenAI's shape", async () => {
    const stranger = new OpenAI({ baseURL, apiKey: "sk-other" });
    expect(await refusal(stranger.models.list())).toMatchObject({ status: 401, code: "invalid_api_key" });
    expect(await refusal(chat({ model: "gpt-0" }))).toMatchObject({ status: 404, code: "model_not_found" });
    expect((await refusal(chat({ model: "model" }))).message).toContain("chat/model or");

    const { settings } = config();
    const limit = settings.HOLDFAST_MAX_LIVE_PER_USER;
    settings.HOLDFAST_MAX_LIVE_PER_USER = 0;
    const tooMany = await refusal(chat({}, { maxRetries: 0 })).finally(() =>
      Object.assign(settings, { HOLDFAST_MAX_LIVE_PER_USER: limit }),
    );
    expect(tooMany).toMatchObject({ status: 429, type: "rate_limit_error" });
  });

  test("follows the access rules, whatever origin an editor sends", async () => {
    await admin.post("/api/admin/access", {
      resource: "provider:responses",
      only: { emails: ["admin@example.com"], groups: [] },
    });
    const { data } = await openai.models.list({ headers: { origin: "app://editor" } });
    expect(data.map(({ id }) => id)).toEqual(["chat/model", "anthropic/model"]);
    expect(await refusal(chat({ model: "responses/model" }))).toMatchObject({ status: 403, code: "model_denied" });
  });
});

describe("hanging up", () => {
  test("stops the provider", async () => {
    const { got } = await exchange(chat({ stream: true }).withResponse(), (sent) => sent.text("Half"));
    got.data.controller.abort();
    await provider.requests.at(-1).closed;
    await expect.poll(() => statusOf(got.request_id)).toBe("cancelled");
  });

  test("does not with an Idempotency-Key, which gives the same answer again", async () => {
    const keyed = { headers: { "Idempotency-Key": "once" } };
    const { got } = await exchange(chat({ stream: true }, keyed), (sent) => sent.text("Half"));
    got.controller.abort();
    await expect.poll(() => runtime.hub.subscriptions.size).toBe(0);
    provider.requests.at(-1).text(" and half").finish();
    expect((await chat({}, keyed)).choices[0].message.content).toBe("Half and half");
    expect(await refusal(chat({ temperature: 1 }, keyed))).toMatchObject({ status: 422 });
  });
});

describe("a background response", () => {
  const collect = async (path) => {
    const events = [];
    for await (const event of readEvents(await person.fetch(path))) events.push(event);
    return events;
  };

  test.each(["finish", "end"])("is the same events from any number, live or after its %s", async (last) => {
    const { id, status } = await respond({ background: true });
    expect(status).toBe("in_progress");
    const path = `/v1/responses/${id}?stream=true`;
    const sent = await provider.next();
    const steps = [
      () => sent.text("One 😀"),
      () => sent.reasoning("more"),
      () => sent.text(" two"),
      () => sent[last](),
    ];
    const live = [];
    sent.reasoning("Hm");
    for await (const event of readEvents(await person.fetch(path))) {
      live.push(event);
      if (event.delta) steps.shift()();
    }
    expect(live.map((event) => event.sequence_number)).toEqual([...live.keys()]);
    for (const after of live.keys())
      expect(await collect(`${path}&starting_after=${after}`)).toEqual(live.slice(after + 1));
    expect(await openai.responses.retrieve(id)).toMatchObject({
      output_text: "One 😀 two",
      status: last === "end" ? "failed" : "completed",
    });
  });

  test("can be cancelled, and keeps its text", async () => {
    const { got } = await exchange(respond({ background: true }), (sent) => sent.text("Half"));
    await expect.poll(async () => (await openai.responses.retrieve(got.id)).output_text).toBe("Half");
    expect(await openai.responses.cancel(got.id)).toMatchObject({
      status: "cancelled",
      output: [{ status: "incomplete" }],
    });
    await provider.requests.at(-1).closed;
  });
});

test("no prompt is stored, no answer is among the chats, and after an hour only the usage is left", async () => {
  const { got } = await exchange(respond({ input: "zanzibar" }), (sent) => sent.text("quokka").finish());
  const count = async (from) => (await query(databaseUrl, `SELECT FROM ${from}`)).length;
  expect(await count(`"Turn" t JOIN "Attempt" a ON a."turnId" = t.id WHERE t::text || a::text ~ 'zanzibar'`)).toBe(0);
  for (const path of ["/api/conversations", "/api/conversations?q=quokka"])
    expect((await person.get(path)).conversations).toEqual([]);
  expect((await person.fetch(`/api/attempts/${got.id}/retry`, { json: {} })).status).toBe(409);

  const [attempts, records] = [
    `"Attempt" WHERE "userId" = '${personId}'`,
    `"AttemptRecord" WHERE "userId" = '${personId}'`,
  ];
  const made = await count(attempts);
  await query(
    databaseUrl,
    `SET session_replication_role = replica; UPDATE "Conversation" SET "createdAt" = "createdAt" - interval '2 hours';
    UPDATE "Attempt" SET "endedAt" = "endedAt" - interval '61 minutes' WHERE id <> '${got.id}'`,
  );
  await deleteTransient();
  expect([await count(attempts), await count(`"Conversation"`), await count(records)]).toEqual([1, 1, made]);
});
