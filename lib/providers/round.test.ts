import { describe, expect, test } from "vitest";
import { startProvider } from "@/lib/testing/provider";
import { apis, providerForFile, runRound } from "@/lib/testing/round";

const provider = await providerForFile();
const now = { "retry-after": "0" };

async function begin(api, settings = {}, options = {}) {
  const round = runRound(provider.model(api, settings), {}, options);
  return [await provider.next(), round];
}

describe.each(apis)("%s", (api) => {
  test("a destroyed socket keeps the text, and changes nothing after the terminal event", async () => {
    const [cut, first] = await begin(api);
    cut.text("a").destroy();
    expect(await first).toMatchObject({ text: "a", status: "interrupted", reason: "connection_lost" });
    const [whole, second] = await begin(api);
    whole
      .text("a")
      .raw(...whole.writer.end("completed"))
      .destroy();
    expect(await second).toMatchObject({ text: "a", status: "completed" });
  });

  test("keep-alives are not progress", async () => {
    const [exchange, round] = await begin(api, { idleTimeoutSeconds: 0.5 });
    exchange.text("a");
    const alive = {
      responses: '{"type":"keepalive"}',
      chat: '{"choices":[{"delta":{"content":""}}]}',
      anthropic: '{"type":"ping"}',
    };
    const beat = setInterval(() => exchange.raw(`: ping\n\ndata: ${alive[api]}\n\n`), 20);
    expect(await round).toMatchObject({ text: "a", status: "interrupted", reason: "idle_timeout" });
    await exchange.closed;
    clearInterval(beat);
  });

  test.each([
    [8, "incomplete", "output_limit_inferred"],
    [7, "completed", null],
    [9, "completed", null],
  ])("a success of %i tokens under a limit of 8 is %s", async (tokens, status, reason) => {
    const [exchange, round] = await begin(api, { maxOutputTokens: 8 });
    exchange.text("a").finish("completed", tokens);
    expect(await round).toMatchObject({ status, reason });
  });
});

test("a success that exactly fills the context window is incomplete", async () => {
  const round = runRound({ ...provider.model(), contextWindow: 510 });
  (await provider.next()).text("a").finish("completed", 500);
  expect(await round).toMatchObject({ status: "incomplete", reason: "output_limit_inferred" });
});

test("an abort before the first byte closes the socket", async () => {
  const stop = new AbortController();
  const [exchange, round] = await begin("chat", {}, { signal: stop.signal });
  stop.abort();
  await exchange.closed;
  expect((await round).text).toBe("");
});

test("an abort in mid-stream closes the socket, and not even the same chunk's deltas follow", async () => {
  const stop = new AbortController();
  const [exchange, round] = await begin("chat", {}, { signal: stop.signal, onDelta: () => stop.abort() });
  exchange.raw([...exchange.writer.text("a"), ...exchange.writer.text("late")].join(""));
  await exchange.closed;
  expect((await round).text).toBe("a");
});

test("an abort during the wait between tries sends nothing more", async () => {
  const stop = new AbortController();
  const [exchange, round] = await begin("chat", {}, { signal: stop.signal, onTries: () => stop.abort() });
  exchange.reply(429, {}, { "retry-after": "30" });
  await round;
  expect(provider.requests.at(-1)).toBe(exchange);
});

test("withheld headers end at the idle timeout", async () => {
  const [exchange, round] = await begin("chat", { idleTimeoutSeconds: 0.5 });
  expect(await round).toMatchObject({ status: "failed_before_output", reason: "idle_timeout" });
  await exchange.closed;
});

test("a finish reason stands when the server then neither sends [DONE] nor closes", async () => {
  const [exchange, round] = await begin("chat", { idleTimeoutSeconds: 0.5 });
  exchange.text("a").raw(exchange.writer.end("completed")[0]);
  expect((await round).status).toBe("completed");
  await exchange.closed;
});

test("a socket left open after the terminal event delays nothing, and is closed", async () => {
  const [exchange, round] = await begin("responses");
  exchange.text("a").raw(...exchange.writer.end("completed"));
  expect((await round).status).toBe("completed");
  await exchange.closed;
});

test("[DONE] alone is success only for a provider that is trusted so", async () => {
  const [exchange, round] = await begin("chat", { trustDone: true });
  exchange.text("a").raw("data: [DONE]\n\n").end();
  expect((await round).status).toBe("completed");
});

test("a fault in the listener is not blamed on the provider", async () => {
  const onDelta = () => {
    throw new Error("ours");
  };
  const [exchange, round] = await begin("chat", {}, { onDelta });
  exchange.text("a");
  await expect(round).rejects.toThrow("ours");
  await exchange.closed;
});

test("a refusal that may pass is tried again twice, visibly", async () => {
  const seen = [];
  const [first, round] = await begin("chat", {}, { onTries: (tries) => seen.push(tries.length) });
  first.reply(429, { error: { message: "Slow down" } }, { "retry-after-ms": "5" });
  (await provider.next()).reply(503, "<html>nginx</html>", now);
  const last = await provider.next();
  last.reply(529, { error: { type: "overloaded_error" } }, now);
  const { reason, diagnostics } = await round;
  expect([reason, diagnostics.httpStatus, seen]).toEqual(["http_error", 529, [1, 2]]);
  expect(diagnostics.tries).toEqual([
    { problem: "rate_limit", httpStatus: 429, waitMs: 5 },
    { problem: "unavailable", httpStatus: 503, waitMs: 0 },
  ]);
});

test("a refused connection is tried again", async () => {
  const gone = await startProvider();
  await gone.close();
  const { diagnostics } = await runRound(gone.model("chat"));
  expect(diagnostics).toMatchObject({ problem: "unreachable", tries: [{ waitMs: 500 }, { waitMs: 1000 }] });
});

test.each([
  [401, { error: { message: "Incorrect API key provided" } }, "bad_key"],
  [400, [{ error: { code: 400, message: "API key not valid." } }], "bad_key"],
  [429, { error: { code: "insufficient_quota", message: "You exceeded your quota" } }, "no_quota"],
  [400, { type: "error", error: { message: "Your credit balance is too low" } }, "no_quota"],
  [402, { error: "Pay up" }, "no_quota"],
  [404, { error: { message: 'model "x" not found, try pulling it first' } }, "unknown_model"],
  [404, { type: "error", error: { type: "not_found_error", message: "model: x" } }, "unknown_model"],
  [404, { detail: "Not Found" }, "wrong_base_url"],
  [307, "", "wrong_base_url"],
  [400, { error: { code: "content_filter", message: "Filtered" } }, "content_filter"],
  [500, { error: { message: "the request exceeds the available context size" } }, "context_too_long"],
  [422, { object: "error", message: { detail: [{ msg: "Extra inputs are not permitted" }] } }, "bad_request"],
])("HTTP %i with %j is %s, and is not sent again", async (status, body, problem) => {
  const [exchange, round] = await begin("chat");
  exchange.reply(status, body, { ...now, location: provider.baseUrl });
  expect(await round).toMatchObject({ reason: "http_error", diagnostics: { problem, httpStatus: status } });
  expect(provider.requests.at(-1)).toBe(exchange);
});

test("a long Retry-After is shown and not waited for", async () => {
  const [exchange, round] = await begin("chat");
  exchange.reply(429, {}, { "retry-after": "3600" });
  expect((await round).diagnostics).toMatchObject({ problem: "rate_limit", retryAfterMs: 3_600_000 });
});

test("a provider's message is bounded, clean, and without our key", async () => {
  const model = provider.model("chat");
  model.provider.apiKey = "sk-very-secret";
  const round = runRound(model);
  (await provider.next()).reply(401, `Bad key sk-very-secret\0${"x".repeat(5_000_000)}`);
  const { message } = (await round).diagnostics;
  expect([message.slice(0, 15), message.length]).toEqual(["Bad key [key]\uFFFDx", 1000]);
});

test("an error body that never ends does not hang the round", async () => {
  const [exchange, round] = await begin("chat", { idleTimeoutSeconds: 0.5 });
  exchange.response.writeHead(400).write("half");
  expect((await round).diagnostics).toMatchObject({ httpStatus: 400, message: "half" });
});

test("rounds share connections", async () => {
  const model = provider.model("chat");
  const before = provider.connections();
  for (let count = 0; count < 10; count++) {
    const round = runRound(model);
    (await provider.next()).text("a").finish();
    await round;
  }
  // A round resolves at its terminal event, a moment before its connection is free.
  expect(provider.connections() - before).toBeLessThanOrEqual(2);
});
