import { expect, test } from "vitest";
import { expireUnsent } from "@/lib/attachments/store";
import { db } from "@/lib/db/client";
import { serveRoutes } from "@/lib/testing/routes";

const { admin, newPerson } = await serveRoutes();
const titles = async (client, query = "") =>
  (await client.get(`/api/conversations${query}`)).conversations.map(({ title }) => title);

test("a project lists its own conversations, takes nobody else's, and leaves them when it is deleted", async () => {
  const { client } = await newPerson();
  const { id: projectId } = await client.post("/api/projects", { name: "Harbour" });
  await client.post("/api/conversations", { title: "Inside", projectId });
  const moved = await client.post("/api/conversations", { title: "Moved" });
  await client.post("/api/conversations", { title: "Outside" });
  await client.post(`/api/conversations/${moved.id}`, { projectId });
  expect(await titles(client, `?projectId=${projectId}`)).toEqual(["Moved", "Inside"]);
  await expect(client.post("/api/projects", { name: " Harbour" })).rejects.toThrow("name_taken");

  const theirs = await admin.post("/api/conversations");
  const { id: presetId } = await admin.post("/api/presets", { name: "Private" });
  await expect(admin.post("/api/conversations", { projectId })).rejects.toThrow("404");
  await expect(admin.post(`/api/conversations/${theirs.id}`, { projectId })).rejects.toThrow("404");
  await expect(client.post(`/api/projects/${projectId}`, { name: "Harbour", presetId })).rejects.toThrow("404");
  expect(await titles(admin, `?projectId=${projectId}`)).toEqual([]);

  await client.fetch(`/api/projects/${projectId}`, { method: "DELETE" });
  expect(await titles(client)).toEqual(["Outside", "Moved", "Inside"]);
});

test("projects and a preset's files outlast expiry, travel in the archive once, and go with their owner", async () => {
  const [from, to] = [await newPerson(), await newPerson()];
  const file = await (await from.client.fetch("/api/attachments?name=fees.txt", { body: "340" })).json();
  const preset = await from.client.post("/api/presets", { name: "Fees", files: [file.id] });
  const { id: projectId } = await from.client.post("/api/projects", { name: "Harbour", presetId: preset.id });
  await from.client.post("/api/projects", { name: "Empty" });
  await from.client.post("/api/conversations", { title: "Inside", projectId });
  await db().attachment.updateMany({ data: { createdAt: new Date(0) } });
  await expireUnsent();

  const archive = await (await from.client.fetch("/api/export")).arrayBuffer();
  for (const _time of [1, 2]) await (await to.client.fetch("/api/import", { body: archive })).json();
  await db().user.delete({ where: { id: from.id } });
  const { presets } = await to.client.get("/api/presets");
  const { projects } = await to.client.get("/api/projects");
  expect(presets).toMatchObject([{ name: "Fees", files: [{ name: "fees.txt" }] }]);
  expect(await (await to.client.fetch(`/api/attachments/${presets[0].files[0].id}`)).text()).toBe("340");
  expect(projects).toMatchObject([{ name: "Empty" }, { name: "Harbour", presetId: presets[0].id }]);
  expect(await titles(to.client, `?projectId=${projects[1].id}`)).toEqual(["Inside"]);
  expect([await db().project.count(), await db().attachmentPart.count()]).toEqual([2, 1]);
});
