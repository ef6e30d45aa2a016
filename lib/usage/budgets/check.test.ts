import { afterAll, beforeEach, expect, test } from "vitest";
import { followAttempt } from "@/lib/attempts/commands";
import { config } from "@/lib/config";
import { sectionsSchema } from "@/lib/config/sections";
import { db } from "@/lib/db/client";
import { ask, ended, runtime, startRuntime, userId } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";
import { rollUp } from "../roll-up";

await startRuntime();
const provider = await startProvider();
afterAll(() => provider.close());

function configure(yaml: object) {
  const { pricing, budgets } = sectionsSchema().parse(yaml);
  Object.assign(config(), { pricing, budgets });
}

async function answer(outputTokens: number) {
  const { id } = await ask("Hello");
  (await provider.next()).text("Hi").finish("completed", outputTokens);
  return ended(id);
}

beforeEach(async () => {
  config().providers = [provider.model("chat", { models: ["model"], contextWindow: 10_000 }).provider];
  await rollUp();
  await db().dailyUsage.deleteMany();
});

test("an answer that passes the budget is kept whole, and nothing more starts, though the chat is deleted", async () => {
  configure({ budgets: [{ per: "day", tokens: 1000 }] });
  const attempt = await answer(5000);
  expect(attempt).toMatchObject({ status: "completed", text: "Hi" });
  const refusal = {
    status: 429,
    code: "budget_used",
    message: expect.stringContaining("daily budget of 1,000 tokens"),
  };
  await expect(followAttempt(runtime, { userId }, attempt.id, "retry")).rejects.toMatchObject(refusal);
  await db().conversation.deleteMany();
  await rollUp();
  await expect(ask("Again")).rejects.toMatchObject(refusal);
  expect(await db().turn.count()).toBe(0);

  await db().$executeRaw`UPDATE "DailyUsage" SET day = day - interval '1 day'`;
  expect((await answer(1)).status).toBe("completed");
});

test("a monthly budget adds up this month's days and no others", async () => {
  configure({
    pricing: { models: [{ model: "mock/*", input: 0, output: 1000 }] },
    budgets: [{ per: "month", cost: 5 }],
  });
  await answer(6000);
  await rollUp();
  await db().$executeRaw`UPDATE "DailyUsage" SET day = date_trunc('month', day) - interval '1 day'`;
  await answer(3000);
  await rollUp();
  await db().$executeRaw`UPDATE "DailyUsage" SET day = date_trunc('month', day)`;
  await answer(2000);
  await expect(ask("Again")).rejects.toThrow(/monthly budget of \$5\.00\. It starts again on \w+ 1 at/);
});

test("live attempts hold a window each, and give back what they did not use", async () => {
  configure({ budgets: [{ per: "day", tokens: 15_000 }] });
  const live = [await ask("One"), await ask("Two")];
  await expect(ask("Three")).rejects.toMatchObject({ code: "budget_reserved" });
  for (const _attempt of live) (await provider.next()).text("Hi").finish("completed", 10);
  for (const { id } of live) await ended(id);
  expect((await answer(10)).status).toBe("completed");
});

test("a budget that names a person replaces the common ones", async () => {
  const budgets = [{ per: "day", tokens: 0 }];
  configure({ budgets: [...budgets, { per: "day", tokens: 100, people: ["other@example.com"] }] });
  await expect(ask("Hello")).rejects.toMatchObject({ code: "budget_used" });
  configure({ budgets: [...budgets, { per: "day", tokens: 100, people: [" Person@Example.com"] }] });
  expect((await answer(1)).status).toBe("completed");
});

test("a model with no price is no way round a budget in money", async () => {
  configure({ budgets: [{ per: "month", cost: 5 }] });
  await expect(ask("Hello")).rejects.toMatchObject({ code: "model_unpriced" });
});

test("simulated lab runs need no budget", async () => {
  configure({ budgets: [{ per: "day", tokens: 0 }] });
  config().providers = [];
  const { id: conversationId } = await db().conversation.create({ data: { userId, origin: "lab" } });
  expect((await ended((await ask("Hello", { conversationId })).id)).status).toBe("completed");
});
