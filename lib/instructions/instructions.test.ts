import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";

const provider = await startProvider();
provider.onRequest((exchange) => exchange.text("fine").finish());
config().providers.push({ ...provider.model().provider, models: ["model", "other"] });
config().tools.examples = true;
const { admin, newPerson } = await serveRoutes();
const author = (await newPerson()).client;
afterAll(provider.close);

async function asked(client, path, json) {
  const attempt = await client.ended((await client.post(path, json)).id);
  const { instructions, model, tools = [] } = provider.requests.at(-1).body;
  return { attempt, request: { instructions, model, tools: tools.map(({ name }) => name) } };
}
const turns = async (client) => `/api/conversations/${(await client.post("/api/conversations")).id}/turns`;

test("the model reads the organisation's prompt, the preset's and the person's own, and nobody else's", async () => {
  await expect(author.post("/api/admin/instructions", { text: "Mine" })).rejects.toThrow("403");
  await admin.post("/api/admin/instructions", { text: "Use euros." });
  await admin.post("/api/instructions", { text: "Call me Admin." });
  await author.post("/api/instructions", { text: "Be brief." });
  const preset = { name: "Books", prompt: "You keep books.", model: "mock/other", tools: ["list_invoices", "a/b"] };
  const { id: presetId } = await author.post("/api/presets", preset);

  const path = await turns(author);
  const { attempt, request } = await asked(author, path, { text: "Hi", presetId });
  expect(request).toEqual({
    instructions: expect.stringMatching(
      /^Use euros.\n\nYou keep books.\n\nThe user's own standing instructions:\nBe brief.\n\nToday is .+$/,
    ),
    model: "other",
    tools: ["list_invoices"],
  });
  expect((await asked(author, `/api/attempts/${attempt.id}/retry`, {})).request).toEqual(request);
  const edit = { text: "Hello", model: "mock/other", editOf: attempt.turnId };
  expect((await asked(author, path, edit)).request).toEqual(request);

  await author.fetch(`/api/presets/${presetId}`, { method: "DELETE" });
  expect((await asked(author, `/api/attempts/${attempt.id}/retry`, {})).request.tools).toEqual([]);
  expect((await asked(author, path, { text: "Plain" })).request.tools).toEqual(["create_invoice", "list_invoices"]);
});

test("a private preset is its author's alone, and a shared one is changed only by its author or an admin", async () => {
  const colleague = (await newPerson()).client;
  const { id } = await author.post("/api/presets", { name: "Review" });
  const change = async (who) => (await who.fetch(`/api/presets/${id}`, { json: { name: "R", shared: true } })).status;
  expect((await admin.get("/api/presets")).presets).toEqual([]);
  await expect(colleague.post(await turns(colleague), { text: "Hi", presetId: id })).rejects.toThrow("404");
  expect([await change(colleague), await change(admin), await change(author)]).toEqual([404, 404, 200]);

  expect((await colleague.get("/api/presets")).presets).toMatchObject([{ id, editable: false }]);
  expect([await change(colleague), await change(admin)]).toEqual([403, 200]);
  expect((await colleague.fetch(`/api/presets/${id}`, { method: "DELETE" })).status).toBe(403);
});

test("a preset opens no model that an access rule closes", async () => {
  const { id: presetId } = await admin.post("/api/presets", { name: "Big", model: "mock/other", shared: true });
  await db().accessRule.create({ data: { resource: "model:mock/other" } });
  await expect(author.post(await turns(author), { text: "Hi", presetId })).rejects.toThrow("model_denied");
});
