import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { pdf, png, scannedPage } from "@/lib/testing/files";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";
import { expireUnsent } from "./store";

const provider = await startProvider();
config().providers.push(
  { ...provider.model("chat").provider, models: ["model", "blind"] },
  { ...provider.model("chat", { id: "small", contextWindow: 2000, images: false }).provider, models: ["model"] },
);
const { admin, stranger, newPerson } = await serveRoutes();
const person = await newPerson();
const { client } = person;
afterAll(provider.close);

const upload = (name, body) =>
  client.fetch(`/api/attachments?name=${encodeURIComponent(name)}`, { body }).then((response) => response.json());
const conversation = async () => `/api/conversations/${(await client.post("/api/conversations")).id}`;
const fine = (exchange) => exchange.text("fine").finish();

/** Gives the attempt as it ended, and the JSON of the messages that the provider got. */
async function answered(path, json, answer = fine) {
  const { id } = await client.post(path, json);
  const exchange = await provider.next();
  answer(exchange);
  return { ...(await client.ended(id)), sent: JSON.stringify(exchange.body.messages) };
}

test("files reach the model, stay with an edited turn, and go with their conversation", async () => {
  const path = await conversation();
  const files = [await upload("notes.txt", "the secret is 7"), await upload("dot", png)];
  const attachments = files.map(({ id }) => id);
  const first = await answered(`${path}/turns`, { text: "", attachments });
  const edited = await answered(`${path}/turns`, { text: "Sum up", editOf: first.turnId });
  const next = await answered(`${path}/turns`, { text: "And?" });
  for (const { sent, sources } of [first, edited, next]) {
    expect(sources).toEqual(files.map(({ id, name }) => ({ type: "file", attachmentId: id, name, places: null })));
    expect(sent).toContain("the secret is 7");
    expect(sent).toContain(`data:image/png;base64,${png.toString("base64")}`);
  }
  expect((await client.get(path)).turns.map((turn) => turn.attachments)).toEqual([files, []]);

  const elsewhere = await client.fetch(`${await conversation()}/turns`, { json: { text: "Mine", attachments } });
  expect(elsewhere.status).toBe(404);
  await client.fetch(`/api/attachments/${attachments[0]}`, { method: "DELETE" });
  expect(await db().attachment.count({ where: { id: { in: attachments } } })).toBe(2);
  await db().conversation.delete({ where: { id: path.split("/").at(-1) } });
  expect(await db().attachment.count({ where: { id: { in: attachments } } })).toBe(0);
});

test("a file is its owner's alone, and only a raster image is shown in place", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
  const { id } = await upload("雪'\r\n.png", svg);
  const response = await client.fetch(`/api/attachments/${id}`);
  expect(await response.text()).toBe(svg);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": "attachment; filename*=UTF-8''%E9%9B%AA%27__.png",
    "content-security-policy": expect.stringContaining("sandbox"),
    "x-content-type-options": "nosniff",
  });
  const image = await client.fetch(`/api/attachments/${(await upload("a.html", png)).id}`);
  expect(image.headers.get("content-type")).toBe("image/png");

  const long = "0123456789".repeat(60_000);
  expect(await (await client.fetch(`/api/attachments/${(await upload("long", long)).id}`)).text()).toBe(long);

  const headers = { "if-none-match": response.headers.get("etag") };
  const statuses = [client, admin, stranger].map((who) => who.fetch(`/api/attachments/${id}`, { headers }));
  expect((await Promise.all(statuses)).map(({ status }) => status)).toEqual([304, 404, 401]);
  const theirs = `/api/conversations/${(await admin.post("/api/conversations")).id}/turns`;
  expect((await admin.fetch(theirs, { json: { text: "Read", attachments: [id] } })).status).toBe(404);
});

test("a file that does not suit the model is named, and can still go to another", async () => {
  const path = await conversation();
  for (const [file, cause] of [
    [await upload("scan.pdf", pdf([scannedPage])), "“scan.pdf” is a scan, and model takes no images"],
    [await upload("dot.png", png), "“dot.png” is an image, and model takes none"],
  ]) {
    const json = { model: "small/model", attachments: [file.id] };
    await expect(client.post("/api/attachments/check", json)).rejects.toThrow(cause);
    await expect(client.post(`${path}/turns`, { ...json, text: "Read" })).rejects.toThrow(cause);
    expect(await db().attachment.count({ where: { id: file.id, conversationId: null } })).toBe(1);
    await answered(`${path}/turns`, { text: "Read", attachments: [file.id] });
  }

  const small = await answered(`${path}/turns`, { text: "And?", model: "small/model" });
  expect(small).toMatchObject({ status: "completed", diagnostics: { omittedImages: 2 } });
  expect(small.sent).toMatch(/left out of what you are shown.*dot.png/);
  expect(small.sent).not.toContain("base64");
  expect(small.sources).toMatchObject([{ name: "scan.pdf", places: [], summary: "none of 1 page" }]);
});

test("an image that a provider refuses does not end the conversation", async () => {
  const refuse = (message) => (exchange) => exchange.reply(400, { error: { message } });
  const withImage = async (model) => ({ text: "Look", model, attachments: [(await upload("dot.png", png)).id] });

  const blind = await answered(
    `${await conversation()}/turns`,
    await withImage("mock/blind"),
    refuse("this model does not support image input"),
  );
  expect(blind.diagnostics.message).toContain("Retry will leave the images out");
  expect((await answered(`/api/attempts/${blind.id}/retry`, {})).sent).not.toContain("base64");

  const path = `${await conversation()}/turns`;
  await answered(path, await withImage("mock/model"), refuse("Could not process image"));
  expect((await answered(path, { text: "Hello?" })).sent).not.toContain("base64");
});

test("only files that were never sent expire, and the rest go with their owner", async () => {
  const [sent, unsent] = [await upload("a", "a"), await upload("b", "b")];
  await answered(`${await conversation()}/turns`, { text: "", attachments: [sent.id] });
  await db().attachment.updateMany({ data: { createdAt: new Date(Date.now() - 8 * 86_400_000) } });
  const fresh = await upload("c", "c");
  await expireUnsent();
  await client.post("/api/attachments/check", { attachments: [sent.id, fresh.id] });
  await expect(client.post("/api/attachments/check", { attachments: [unsent.id] })).rejects.toThrow("expire");
  await db().user.delete({ where: { id: person.id } });
  expect(await db().attachment.count()).toBe(0);
});
