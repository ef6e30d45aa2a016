import { beforeEach, expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { occupyPort } from "@/lib/testing/ports";
import { providerForFile } from "@/lib/testing/round";
import { serveRoutes } from "@/lib/testing/routes";

const provider = await providerForFile({ models: [{ id: "small" }, { id: "large" }] });
const { admin, newPerson } = await serveRoutes();
const { client, email, id: userId } = await newPerson();

beforeEach(async () => {
  config().providers = [provider.model("chat").provider];
  provider.onRequest((exchange) => exchange.text("Hi").finish());
  await db().accessRule.deleteMany();
});

const restrict = (resource, only = {}) => admin.post("/api/admin/access", { resource, only });
const names = async () => (await client.get("/api/models")).models.map(({ name }) => name);

test("CSVs have a header for an empty period, and no cost for a model with no price", async () => {
  const csv = async (name) => (await (await admin.fetch(`/api/admin/${name}/csv`)).text()).trim().split("\n");
  expect(await csv("usage")).toEqual([expect.stringContaining('"email","userId","model"')]);
  expect(await csv("reliability")).toEqual([expect.stringContaining('"start","model"')]);
  await client.ended((await client.ask("Hello")).id);
  expect((await csv("usage"))[1]).toContain(',,"USD"');
});

test("a local group opens a model to its members, and a rule that matches nobody says so", async () => {
  await db().user.update({ where: { id: userId }, data: { groups: ["from-provider"] } });
  expect(await restrict("model:mock/large", { groups: ["pilots", "from-provider "] })).toEqual({
    emptyGroups: ["pilots"],
  });
  await restrict("model:mock/large", { groups: ["pilots"] });
  expect(await names()).toEqual(["small"]);
  await admin.post("/api/admin/groups", { name: "pilots", emails: [email.toUpperCase()] });
  expect(await names()).toEqual(["small", "large"]);

  const { groups } = await admin.get("/api/admin/groups");
  expect(groups).toMatchObject([
    { name: "from-provider", id: null, fromProvider: [email] },
    { name: "pilots", emails: [email] },
  ]);
  expect((await admin.get(`/api/admin/people?q=${email}`)).people[0].groups).toEqual(["from-provider", "pilots"]);
  await admin.fetch(`/api/admin/groups/${groups[1].id}`, { method: "DELETE" });
  expect(await names()).toEqual(["small"]);
  expect((await admin.get("/api/admin/audit?q=pilots")).entries.slice(0, 2)).toMatchObject([
    { action: "group.deleted" },
    { action: "group.created", detail: `added ${email}` },
  ]);
});

test("a denied model is not named by a shared preset, and the default stays the operator's", async ({
  onTestFinished,
}) => {
  const { id: presetId } = await admin.post("/api/presets", { name: "Big", model: "mock/large", shared: true });
  config().models = [{ model: "mock/large", default: true }];
  onTestFinished(() => void Object.assign(config(), { models: [] }));
  expect((await client.get("/api/models")).defaultModel).toBe("mock/large");
  await restrict("model:mock/large");
  expect((await client.get("/api/presets")).presets).toMatchObject([{ model: null }]);
  const { id } = await client.post("/api/conversations");
  const refusal = await client.fetch(`/api/conversations/${id}/turns`, { json: { text: "Hi", presetId } });
  expect([refusal.status, await refusal.text()]).toEqual([403, expect.not.stringContaining("large")]);
});

test("somebody who is denied all is told so, and an allowed model is not called denied while its list is down", async ({
  onTestFinished,
}) => {
  await restrict("provider:mock");
  expect(await client.get("/api/models")).toMatchObject({ models: [], allDenied: true });
  await expect(client.ask("Hi")).rejects.toThrow("No model is open to you");
  await restrict("provider:mock", null);
  await restrict("model:mock/large");
  const { port, release } = await occupyPort();
  onTestFinished(release);
  config().providers = [provider.model("chat", { baseUrl: `http://127.0.0.1:${port}/v1` }).provider];
  await expect(client.ask("Hi", "mock/small")).rejects.toThrow("models_unavailable");
  await expect(client.ask("Hi", "mock/large")).rejects.toThrow("model_denied");
});

test("a refusal has words for a dialog, without the path of its field", async () => {
  const refusal = async (json) => (await (await admin.fetch("/api/admin/groups", { json })).json()).error;
  expect(await refusal({ name: "a", emails: [email, "nobody"] })).toMatchObject({
    message: expect.stringContaining("emails.1"),
    userMessage: "“nobody” is not an email address.",
  });
  expect((await refusal({ name: "a".repeat(300), emails: [] })).userMessage).toBe(
    "For “name”, give at most 200 characters.",
  );
});

test("an answer that is stopped by disabling its person is not recorded as their own Stop", async () => {
  provider.onRequest((exchange) => exchange.text("Half"));
  const { id } = await client.ask("Hello");
  await admin.post("/api/auth/admin/ban-user", { userId });
  expect(await db().attempt.findUnique({ where: { id } })).toMatchObject({
    status: "cancelled",
    reason: "account_disabled",
  });
});
