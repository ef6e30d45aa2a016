import { Readable } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { continueInstruction } from "@/lib/prompt/messages";
import { readEvents } from "@/lib/testing/client";
import { runtime } from "@/lib/testing/in-process";
import { transaction, waitingForLocks } from "@/lib/testing/locks";
import { startRecovering } from "@/lib/testing/recovering";
import { endAttempt } from "../end";
import { Runtime } from "../runtime";
import { beginDueRecoveries } from "./begin";
import { claimDueRecoveries } from "./records";

const { admin, databaseUrl, newPerson, provider, ask, due, skipWait } = await startRecovering();
const overloaded = (exchange) => exchange.reply(503, { error: { message: "Overloaded" } }, { "retry-after": "31" });
const recoveryOf = async (id, client = admin) => (await client.get(`/api/attempts/${id}`)).recovery;
const serverLost = { kind: "broken", reason: "server_lost" };

/** Skips the wait after this attempt, and gives its successor with that one's request. */
async function next(id, client = admin) {
  await skipWait(id);
  const exchange = await provider.next();
  return { id: (await recoveryOf(id, client)).attemptId, exchange };
}

afterEach(() => {
  config().models = [];
  config().tools.examples = false;
  config().settings.HOLDFAST_RECOVERY = true;
});

test("a cut answer goes on in an automatic attempt, and the broken one keeps its text and status", async () => {
  const { id, exchange, attempts } = await ask();
  const stream = await admin.fetch(`/api/attempts/${id}/events`);
  const events = Readable.from(readEvents(stream)).toArray();
  exchange.text("One ").end();
  const { recovery, actions } = (await events).at(-1);
  expect(recovery).toMatchObject({ state: "due", kind: "continue", model: "responses/model" });
  expect(actions).toEqual(["retry", "continue", "stop"]);
  const { endedAt } = await db().attempt.findUniqueOrThrow({ where: { id } });
  expect(Date.parse(recovery.at) - endedAt).toBeLessThanOrEqual(501);

  const second = await provider.next();
  expect(second.body.input.slice(1).map(({ content }) => content)).toEqual(["One ", continueInstruction]);
  second.text("two").finish();
  await expect.poll(attempts).toMatchObject([
    { status: "interrupted", reason: "no_terminal", text: "One ", automatic: false, actions: ["retry", "continue"] },
    { status: "completed", text: "two", kind: "continue", continuesId: id, automatic: true, recovery: null },
  ]);
});

test("nothing is recovered unless the turn asks, or where the operator has turned it off", async () => {
  const unasked = await ask({ recover: undefined });
  unasked.exchange.text("One ").end();
  expect(await admin.ended(unasked.id)).toMatchObject({ recovery: null, actions: ["retry", "continue"] });

  config().settings.HOLDFAST_RECOVERY = false;
  const { id, exchange } = await ask();
  exchange.text("One ").end();
  expect(await admin.ended(id)).toMatchObject({ status: "interrupted", recovery: null });
});

test.each(["responses", "chat", "anthropic"])(
  "a %s stream that ends in [DONE] or an unknown way is left",
  async (api) => {
    const endings = [(exchange) => exchange.raw("data: [DONE]\n\n").end(), (exchange) => exchange.finish("unknown")];
    for (const end of endings) {
      const { id, exchange } = await ask({ model: `${api}/model` });
      end(exchange.text("Whole, perhaps."));
      expect(await admin.ended(id)).toMatchObject({ status: "interrupted", recovery: null });
    }
  },
);

test("a turn with a schema is recovered by Retry, and held to its schema again", async () => {
  const { id, exchange } = await ask({ schema: { type: "object" } });
  exchange.text('{"a":').end();
  const second = await next(id);
  expect(second.exchange.body).toMatchObject({ input: [{ content: "hi" }], text: { format: { type: "json_schema" } } });
  second.exchange.text('{"a":1}').finish();
  const structured = { state: "valid", value: { a: 1 } };
  expect(await admin.ended(second.id)).toMatchObject({ kind: "retry", continuesId: null, structured });
});

test("three recoveries in a row wait longer each, and then it gives up; the person's Continue has three more", async () => {
  let attempt = await ask();
  const waits = [];
  for (const word of ["a ", "b ", "c "]) {
    attempt.exchange.text(word).end();
    const { recovery } = await admin.ended(attempt.id);
    const { endedAt } = await db().attempt.findUniqueOrThrow({ where: { id: attempt.id } });
    if (word !== "a ") waits.push(Date.parse(recovery.at) - endedAt);
    attempt = await next(attempt.id);
  }
  expect(waits).toSatisfy(([second, third]) => second >= 1999 && second <= 4000 && third >= 7999 && third <= 16_000);
  attempt.exchange.text("d ").end();
  const gaveUp = { recovery: { state: "gave_up", code: "limit" }, actions: ["retry", "continue"] };
  expect(await admin.ended(attempt.id)).toMatchObject(gaveUp);

  const { id } = await admin.post(`/api/attempts/${attempt.id}/continue`);
  (await provider.next()).text("e ").end();
  const last = await next(id);
  expect(last.exchange.body.input[1].content).toBe("a b c d e ");
  last.exchange.finish();
});

test("a continuation that adds no text is the last, unless the provider never took its request", async () => {
  const { id, exchange } = await ask();
  exchange.text("Whole, perhaps.").end();
  const refused = await next(id);
  overloaded(refused.exchange);
  const silent = await next(refused.id);
  silent.exchange.start().end();
  expect(await admin.ended(silent.id)).toMatchObject({
    kind: "retry",
    continuesId: id,
    recovery: { state: "gave_up", code: "no_progress" },
  });
});

test("it waits for as long as Retry-After says, and gives up if that is over ten minutes", async () => {
  const { id } = await due();
  const { endedAt } = await db().attempt.findUniqueOrThrow({ where: { id } });
  expect(Date.parse((await recoveryOf(id)).at) - endedAt).toBeCloseTo(300_000, -1);

  const long = await ask();
  long.exchange.reply(429, { error: { message: "Rate limit" } }, { "retry-after": "601" });
  expect(await admin.ended(long.id)).toMatchObject({ recovery: { state: "gave_up", code: "long_wait" } });
});

test("one that is more than ten minutes overdue is dropped", async () => {
  const { id, attempts } = await due();
  const at = new Date(Date.now() - 601_000);
  await db().attempt.update({ where: { id }, data: { recovery: { ...(await recoveryOf(id)), at }, recoverAt: at } });
  await expect.poll(attempts).toMatchObject([{ recovery: { state: "gave_up", code: "overdue" } }]);
});

test("a side effect is reused by a recovery, and one that is unknown anywhere at the turn stops recovery", async () => {
  config().tools.examples = true;
  const invoice = { customer: "Acme", amount: 1200, description: "Consulting" };
  const { id, exchange, conversationId } = await ask();
  exchange.call("create_invoice", invoice).finish();
  (await provider.next()).text("Done, ").end();
  const { diagnostics, toolCalls } = await admin.ended(id);
  expect(diagnostics.terminalType).toBeUndefined();

  const second = await next(id);
  second.exchange.call("create_invoice", invoice).finish();
  const answering = await provider.next();
  await db().toolCall.update({ where: { id: toolCalls[0].id }, data: { state: "unknown" } });
  answering.text("again").end();
  expect(await admin.ended(second.id)).toMatchObject({
    toolCalls: [{ reused: true }],
    recovery: { state: "gave_up", code: "outcome_unknown" },
  });
  expect(await db().invoice.count({ where: { conversationId } })).toBe(1);
});

test("whichever process ends it, and however many claim it, there is one recovery", async () => {
  const { id, exchange, attempts } = await ask();
  exchange.text("One ");
  await expect.poll(attempts).toMatchObject([{ text: "One " }]);
  // The process that claims it first is held up for so long that its claim runs out.
  const lock = await transaction(databaseUrl);
  await lock.query(`SELECT pg_advisory_xact_lock(hashtext('user'), hashtext("userId")) FROM "Attempt" WHERE id = $1`, [
    id,
  ]);
  await endAttempt(new Runtime(), id, serverLost);
  await expect.poll(() => waitingForLocks(databaseUrl)).toBe(1);
  await skipWait(id);
  const again = beginDueRecoveries(runtime);
  await expect.poll(() => waitingForLocks(databaseUrl)).toBe(2);
  await lock.query("COMMIT");
  await again;
  (await provider.next()).text("two").finish();
  await expect.poll(attempts).toMatchObject([{ reason: "server_lost" }, { automatic: true, status: "completed" }]);
});

test("a recovery whose process died after claiming it is claimed again, and claims are few at a time", async () => {
  const turns = [await due(), await due(), await due()];
  const full = vi.spyOn(runtime, "hasRoom", "get").mockReturnValue(false);
  await db().attempt.updateMany({ where: { id: { in: turns.map(({ id }) => id) } }, data: { recoverAt: new Date(0) } });
  const claims = [await claimDueRecoveries(2), await claimDueRecoveries(2), await claimDueRecoveries(2)];
  full.mockRestore();
  expect(claims.map((claim) => claim.length)).toEqual([2, 1, 0]);
  for (const { id, attempts } of turns) {
    (await next(id)).exchange.text("Whole").finish();
    await expect.poll(attempts).toMatchObject([{}, { kind: "retry", status: "completed" }]);
  }
});

test.each([
  ["Stop", ({ id }) => admin.post(`/api/attempts/${id}/stop`)],
  ["Retry", ({ id }) => admin.post(`/api/attempts/${id}/retry`)],
  ["an edit", ({ path, turnId }) => admin.post(`${path}/turns`, { text: "hello", editOf: turnId })],
  ["a message", ({ path }) => admin.post(`${path}/turns`, { text: "and" })],
])("%s cancels a recovery that is due", async (name, act) => {
  const turn = await due();
  await act(turn);
  expect(await db().attempt.findUnique({ where: { id: turn.id } })).toMatchObject({
    status: "failed_before_output",
    recovery: { state: "cancelled" },
    recoverAt: null,
  });
  if (name !== "Stop") (await provider.next()).finish();
});

test("a change of branch cancels one that is due, and a refused message does not", async () => {
  const first = await ask();
  first.exchange.text("Whole").finish();
  await admin.ended(first.id);
  const { id } = await admin.post(`${first.path}/turns`, { text: "hello", editOf: first.turnId, recover: true });
  overloaded(await provider.next());
  await admin.ended(id);
  expect((await admin.fetch(`${first.path}/turns`, { json: { text: "and", follows: null } })).status).toBe(409);
  expect(await recoveryOf(id)).toMatchObject({ state: "due" });
  await admin.post(`${first.path}/branch`, { turnId: first.turnId });
  expect(await recoveryOf(id)).toEqual({ state: "cancelled" });
});

test("Stop on the broken attempt reaches a recovery that has begun, and `follows` matches through one", async () => {
  const { id, path, attempts } = await due();
  const { exchange } = await next(id);
  await admin.post(`/api/attempts/${id}/stop`);
  await exchange.closed;
  expect(await attempts()).toMatchObject([{ status: "failed_before_output" }, { status: "cancelled", recovery: null }]);

  await admin.post(`${path}/turns`, { text: "and", follows: id });
  (await provider.next()).finish();
});

test("a disabled account and a model that is no longer allowed are refused, and the attempt says so", async () => {
  const [disabled, denied] = [await newPerson(), await newPerson()];
  const first = await due({}, disabled.client);
  const second = await due({ model: "anthropic/third" }, denied.client);
  await admin.post("/api/auth/admin/ban-user", { userId: disabled.id });
  await db().accessRule.create({ data: { resource: "model:anthropic/third" } });
  for (const [{ id, turnId }, code] of [
    [first, "signed_out"],
    [second, "model_denied"],
  ]) {
    await skipWait(id);
    await expect
      .poll(() => db().attempt.findMany({ where: { turnId } }))
      .toMatchObject([{ recovery: { state: "gave_up", code } }]);
  }
});

test("a provider's fault goes to the next fallback that the person may use, and our own stays on its model", async () => {
  config().models = [{ model: "responses/*", fallback: ["chat/third", "chat/spare"] }];
  await db().accessRule.create({ data: { resource: "model:chat/third" } });
  const { client } = await newPerson();
  const { id, exchange, attempts } = await ask({}, client);
  overloaded(exchange);
  const second = await next(id, client);
  expect(second.exchange).toMatchObject({ url: "/v1/chat/completions", body: { model: "spare" } });
  await endAttempt(runtime, second.id, serverLost);
  const third = await next(second.id, client);
  third.exchange.text("One ").end();

  // The first model's Retry-After still holds when its turn comes again.
  const { recovery } = await client.ended(third.id);
  const { endedAt } = await db().attempt.findUniqueOrThrow({ where: { id } });
  expect(Date.parse(recovery.at) - endedAt).toBeCloseTo(31_000, -1);
  (await next(third.id, client)).exchange.text("two").finish();
  expect((await attempts()).map(({ model }) => model)).toEqual([
    "responses/model",
    "chat/spare",
    "chat/spare",
    "responses/model",
  ]);
});

test("with `prefill`, the saved text is the start of the answer and no instruction is sent", async () => {
  config().providers.push({ ...provider.model("chat", { id: "local", prefill: true }).provider, models: ["model"] });
  const { id, exchange } = await ask({ model: "local/model" });
  expect(exchange.body).not.toHaveProperty("continue_final_message");
  exchange.text("The storm ").end();
  const second = await next(id);
  expect(second.exchange.body).toMatchObject({
    messages: [{ role: "system" }, { role: "user" }, { role: "assistant", content: "The storm " }],
    continue_final_message: true,
    add_generation_prompt: false,
  });
  second.exchange.finish();
});

test("a recovered turn counts as whole and as needing recovery, and its break still counts", async () => {
  const model = "anthropic/spare";
  const [whole, recovered, limited, stopped] = [
    await ask({ model }),
    await ask({ model }),
    await ask({ model }),
    await ask({ model }),
  ];
  whole.exchange.text("Whole").finish();
  limited.exchange.text("Half").finish("limit");
  await admin.post(`/api/attempts/${stopped.id}/stop`);
  recovered.exchange.text("One ").end();
  const second = await next(recovered.id);
  second.exchange.text("two").finish();
  await admin.ended(limited.id);
  // A Continue that the person presses makes no turn whole "with no click", even if it is itself recovered.
  const { id } = await admin.post(`/api/attempts/${limited.id}/continue`);
  (await provider.next()).text(" and").end();
  (await next(id)).exchange.text(" half").finish();
  await expect
    .poll(() => admin.get(`/api/admin/reliability?model=${model}`))
    .toMatchObject({
      total: { attempts: 7, turns: 3, turnsWhole: 2, turnsNeedingRecovery: 1, interruptedWithText: 2 },
    });
});
