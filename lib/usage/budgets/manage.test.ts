import { beforeEach, expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { providerForFile } from "@/lib/testing/round";
import { serveRoutes } from "@/lib/testing/routes";
import { unpricedDefault } from "./manage";

const provider = await providerForFile();
provider.onRequest((exchange) => exchange.text("Hi").finish("completed", 900));
config().providers = [provider.model("chat", { models: ["model"] }).provider];
const { admin, newPerson } = await serveRoutes();

beforeEach(async () => {
  config().budgets = [];
  await db().budget.deleteMany();
});

const set = (limit, more = {}) => admin.post("/api/admin/budgets", { per: "day", measure: "tokens", limit, ...more });
const limitsOf = async ({ client }) => (await client.get("/api/budgets")).balances.map(({ limit }) => limit);

test("the most particular budget of each kind holds, and the others stay", async () => {
  const [member, other] = [await newPerson(), await newPerson()];
  config().budgets = [
    { per: "day", tokens: 1 },
    { per: "month", tokens: 50 },
  ];
  expect(await limitsOf(member)).toEqual([50, 1]);
  await set(2);
  for (const [name, limit] of [
    ["pilots", 4],
    ["tugs", 3],
  ]) {
    await admin.post("/api/admin/groups", { name, emails: [member.email] });
    await set(limit, { group: name });
  }
  expect([await limitsOf(member), await limitsOf(other)]).toEqual([
    [50, 4],
    [50, 2],
  ]);
  const { id } = await set(0, { email: member.email });
  expect(await limitsOf(member)).toEqual([50, 0]);
  await admin.fetch(`/api/admin/budgets/${id}`, { method: "DELETE" });
  expect(await limitsOf(member)).toEqual([50, 4]);
  const { entries } = await admin.get("/api/admin/audit?q=budget.");
  expect(entries[0]).toMatchObject({
    action: "budget.removed",
    target: member.email,
    detail: "daily budget of 0 tokens",
  });
});

test("an admin sees who has used a budget up, and raising it lets them go on", async () => {
  const { client, email } = await newPerson();
  config().budgets = [{ per: "day", tokens: 800, people: [email, "typo@example.com"] }];
  await client.ended((await client.ask("Hello")).id);
  await expect(client.ask("Again")).rejects.toThrow("budget_used");
  expect(await admin.get("/api/admin/budgets")).toMatchObject({
    budgets: [
      { id: null, matchesNobody: false },
      { id: null, matchesNobody: true },
    ],
    near: [{ email, limit: 800 }],
  });
  await set(1000, { email });
  await set(5000, { email });
  expect((await client.ended((await client.ask("Again")).id)).status).toBe("completed");
  expect([await db().budget.count(), (await admin.get("/api/admin/budgets")).near]).toEqual([1, []]);
});

test("a budget in money with an unpriced default model is flagged", async () => {
  expect(await unpricedDefault()).toEqual([]);
  await set(20, { measure: "cost" });
  expect(await unpricedDefault()).toEqual([expect.stringContaining("mock/model has no price")]);
  expect((await admin.get("/api/admin/budgets")).unpriced).toEqual(["mock/model"]);
});
