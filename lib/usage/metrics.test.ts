import { afterAll, expect, test } from "vitest";
import { followAttempt, stopAttempt } from "@/lib/attempts/commands";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { demoModel } from "@/lib/demo/model";
import { scenarios } from "@/lib/demo/scenarios";
import { csvResponse } from "@/lib/http/csv";
import { resetLab } from "@/lib/lab/runs";
import type { Attempt } from "@/lib/protocol/attempt";
import { timeBoundsMs } from "@/lib/telemetry/time-bounds";
import { ask, ended, runtime, startRuntime, storedAs, userId } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";
import { listRecords, reliability, reliabilityRows } from "./reliability";
import { rollUp } from "./roll-up";
import { type AttemptsQuery, reliabilityQuery } from "./schemas";
import { usage, usageRows } from "./usage";

await startRuntime();
const provider = await startProvider();
afterAll(() => provider.close());
// The catalogue is the quickest way to every ending, so its model passes for a real one here.
demoModel.simulated = false;
config().tools.examples = true;
const view = (query = {}) => reliabilityQuery.parse(query);
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const inLab = async () => (await db().conversation.create({ data: { userId, origin: "lab" } })).id;

/** The metrics again, from the attempts as their owner reads them. */
function countByHand(attempts: Attempt[]) {
  const count = (test: (attempt: Attempt) => unknown) => attempts.filter(test).length;
  const tally = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, keys.filter((k) => k === key).length]));
  const histogram = (name: "firstDeltaMs" | "silenceMs") =>
    [0, ...timeBoundsMs].map((from, index) =>
      count(({ diagnostics: { [name]: ms = -1 } }) => ms >= from && ms < (timeBoundsMs[index] ?? Infinity)),
    );
  return {
    attempts: attempts.length,
    statuses: tally(attempts.map(({ status }) => status)),
    endings: tally(attempts.map(({ status, reason, outcome }) => `${status}:${reason ?? outcome}`)),
    turns: count(({ kind, reason }) => kind === "initial" && reason !== "stopped_by_user"),
    turnsWhole: count(({ kind, status }) => kind === "initial" && status === "completed"),
    turnsNeedingRecovery: 0,
    interruptedWithText: count(({ status, text }) => status === "interrupted" && text),
    empty: count(({ outcome }) => outcome === "empty"),
    continued: count(({ continuesId }) => continuesId),
    recovered: count(({ continuesId, status, text }) => continuesId && status === "completed" && text.trim()),
    reusedCalls: attempts.flatMap(({ toolCalls }) => toolCalls).filter(({ reused }) => reused).length,
    firstDelta: histogram("firstDeltaMs"),
    silence: histogram("silenceMs"),
  };
}

test("every metric equals a count of the attempts, whether or not rolled up, and after the chats are deleted", async () => {
  const quick = scenarios.filter(({ id, needsStop }) => !needsStop && !["stall", "rate-limit"].includes(id));
  const played = quick.map(async ({ prompt, schema }, index) => {
    const first = await ended((await ask(prompt, { schema })).id);
    const kind = first.actions.includes("continue") && first.toolCalls.length === 0 ? "continue" : "retry";
    // Some are rolled up in between, so that later ones are added to rows that exist.
    if (index % 5 === 0) await rollUp();
    return [first, await ended((await followAttempt(runtime, { userId }, first.id, kind)).id)];
  });
  const attempts = (await Promise.all(played)).flat();
  const stopped = await ask("Stall, and send nothing more.");
  attempts.push(await stopAttempt(runtime, userId, stopped.id), await ended((await ask("Hello")).id));
  await stopAttempt(runtime, userId, stopped.id);

  // A model that asks for the same invoice on a Retry gets the first one's result.
  config().providers = [provider.model("chat").provider];
  config().tools.examples = true;
  const invoice = { customer: "Acme", amount: 1, description: "Work" };
  const billed = await ask("Bill Acme", { model: "mock/billing" });
  (await provider.next()).call("create_invoice", invoice).finish();
  (await provider.next()).end();
  attempts.push(await ended(billed.id));
  const again = await followAttempt(runtime, { userId }, billed.id, "retry");
  (await provider.next()).call("create_invoice", invoice).finish();
  (await provider.next()).text("Done").finish();
  attempts.push(await ended(again.id));
  config().providers = [];

  const expected = countByHand(attempts);
  const { interruptedWithText, empty, recovered, reusedCalls } = expected;
  expect([interruptedWithText, empty, recovered, reusedCalls]).not.toContain(0);
  const outputTokens = sum(attempts.map(({ diagnostics }) => diagnostics.usage?.outputTokens ?? 0));
  for (const step of [async () => {}, rollUp, () => db().conversation.deleteMany()]) {
    await step();
    for (const range of ["1h", "24h", "7d", "90d"]) {
      const { total, periods, models } = await reliability(view({ range }));
      expect(total).toEqual(expected);
      expect(models).toMatchObject(
        ["demo/assistant", "mock/billing"].map((model) => ({
          model,
          ...countByHand(attempts.filter((attempt) => attempt.model === model)),
        })),
      );
      expect(sum(periods.map((period) => period.attempts))).toBe(attempts.length);
    }
    expect((await usage("7d")).total).toMatchObject({ attempts: attempts.length, outputTokens });
  }
  expect((await reliability(view({ range: "2020-02" }))).periods.map(({ attempts }) => attempts)).toEqual(
    Array(29).fill(0),
  );

  const behind = async (query: Partial<AttemptsQuery>): Promise<string[]> => {
    const page = await listRecords({ ...view(), ...query });
    const ids = page.attempts.map(({ id }) => id);
    return [...ids, ...(page.more ? await behind({ ...query, after: ids.at(-1) }) : [])].sort();
  };
  const idsOf = (some: Attempt[]) => some.map(({ id }) => id).sort();
  expect(attempts.length).toBeGreaterThan(50);
  expect(await behind({})).toEqual(idsOf(attempts));
  expect(await behind({ figure: "ending", value: "completed:empty" })).toEqual(
    idsOf(attempts.filter(({ outcome }) => outcome === "empty")),
  );
  expect(await behind({ figure: "interruptedWithText" })).toHaveLength(interruptedWithText);
  for (const atLeast of [0, 1, timeBoundsMs.length]) {
    const slow = ({ diagnostics }) => diagnostics.firstDeltaMs >= [0, ...timeBoundsMs][atLeast];
    expect(await behind({ figure: "firstDelta", atLeast })).toEqual(idsOf(attempts.filter(slow)));
  }
  expect(await behind({ model: "another/model" })).toEqual([]);
});

test("simulated lab runs show only on request, are not usage, and go with a reset", async () => {
  const before = [await reliability(view()), await usage("7d")].map(({ total }) => total);
  await ended((await ask("Hello", { conversationId: await inLab() })).id);
  await rollUp();
  expect([await reliability(view()), await usage("7d")].map(({ total }) => total)).toEqual(before);
  expect((await reliabilityRows(view({ lab: "1" }))).rows).toMatchObject([{ attempts: 1, source: "lab (simulated)" }]);
  await resetLab(runtime, "somebody else");
  expect((await reliability(view({ lab: "1" }))).total.attempts).toBe(1);
  await resetLab(runtime, userId);
  expect((await reliability(view({ lab: "1" }))).total.attempts).toBe(0);
});

test("a chat with the simulated model is not among the real ones", async () => {
  const before = (await reliability(view())).total;
  demoModel.simulated = true;
  await ended((await ask(scenarios[0].prompt)).id);
  await rollUp();
  expect((await reliability(view())).total).toEqual(before);
  expect((await reliability(view({ lab: "1" }))).total.interruptedWithText).toBe(1);
});

test("usage prices each model, estimates what broke or was stopped, and counts a lab run over a real model", async () => {
  config().providers = [provider.model("chat").provider];
  config().pricing.models = [{ model: "mock/model", input: 2, output: 10 }];
  const send = async (model: string, conversationId = "") => {
    const { id } = await ask("Hello", { model, conversationId });
    return { id, exchange: (await provider.next()).text("Some words of an answer") };
  };
  const attempts = [];
  for (const ending of ["finish", "end", "stop", "lab"] as const) {
    const { id, exchange } = await send("mock/model", ending === "lab" ? await inLab() : "");
    await storedAs(id, { text: "Some words of an answer" });
    if (ending === "stop") await stopAttempt(runtime, userId, id);
    else if (ending === "end") exchange.end();
    else exchange.finish("completed", 1000);
    attempts.push(await ended(id));
  }
  const free = await send("mock/unpriced");
  free.exchange.finish();
  await ended(free.id);
  await resetLab(runtime, userId);

  const inputTokens = sum(attempts.map(({ diagnostics }) => diagnostics.usage?.inputTokens ?? 0));
  const outputTokens = 2 * 1000 + 2 * 7;
  const cost = expect.closeTo((inputTokens * 2 + outputTokens * 10) / 1e6, 8);
  const { models, people, days } = await usage("7d");
  expect(models[0]).toEqual({
    model: "mock/model",
    attempts: 4,
    estimated: 2,
    unpriced: 0,
    inputTokens,
    outputTokens,
    cost,
  });
  expect(models).toContainEqual(expect.objectContaining({ model: "mock/unpriced", unpriced: 1, cost: 0 }));
  expect(people).toMatchObject([{ email: "person@example.com", cost }]);
  expect(sum(days.map((day) => day.cost))).toEqual(cost);
  expect((await reliability(view({ model: "mock/model" }))).total.attempts).toBe(3);

  await db().user.update({ where: { id: userId }, data: { name: '=HYPERLINK("x");@a' } });
  expect(await csvResponse("usage", await usageRows("7d")).text()).toContain(`\n"'=HYPERLINK(""x"");@a",`);
  await db().user.delete({ where: { id: userId } });
  expect((await usage("7d")).people).toMatchObject([{ name: null, email: null, cost }]);
});
