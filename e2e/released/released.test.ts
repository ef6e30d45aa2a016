import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBillingServer } from "@/lib/testing/billing-server";
import { Client, signIn } from "@/lib/testing/client";
import { createDatabase, query } from "@/lib/testing/database";
import { temporaryFolder } from "@/lib/testing/folders";
import { startProvider } from "@/lib/testing/provider";
import { type App, startApp } from "../support/app";
import { launch } from "../support/launch";
import { admin, member, settings } from "./server";

// Today's answers are matched against those that the release gave. They may have more fields, but no fewer.

const folder = fileURLToPath(new URL("ff181e2", import.meta.url));
const read = (name: string) => readFileSync(join(folder, name));
const served = JSON.parse(read("served.json").toString());

const [provider, billing] = await Promise.all([startProvider(), startBillingServer()]);
afterAll(() => [provider.close(), billing.close()]);

function open(DATABASE_URL: string): Promise<App> {
  const env = { DATABASE_URL, HOLDFAST_ADMIN_EMAIL: undefined, HOLDFAST_ADMIN_PASSWORD: undefined };
  return startApp({ env, yaml: settings(provider.baseUrl, billing.url) });
}

async function loadDatabase(): Promise<string> {
  const url = await createDatabase();
  await query(url, read("database.sql").toString());
  return url;
}

async function restoreBackup(): Promise<string> {
  const DATABASE_URL = await createDatabase();
  const restore = launch(["restore", join(folder, "backup.zip")], temporaryFolder(), { DATABASE_URL });
  expect(await restore.exited, restore.output()).toBe(0);
  return DATABASE_URL;
}

/** What was stored. The actions on offer are not, and an attempt that was live has moved on, but for its content. */
function stored(answer) {
  const liveIds = Object.values(served.live);
  return JSON.parse(JSON.stringify(answer), (key, value) => {
    if (key === "actions") return undefined;
    if (!liveIds.includes(value?.id)) return value;
    const toolCalls = value.toolCalls.map((call) => ({ name: call.name, arguments: call.arguments }));
    return { id: value.id, text: value.text, toolCalls };
  });
}

/** A chat's export as it is in any account: an attempt's id is its place in the chat, and other ids are left out. */
function portable(chat) {
  const ids = chat.turns.flatMap(({ attempts }) => attempts.map(({ id }) => id));
  return JSON.parse(JSON.stringify(chat), (key, value) => {
    if (key === "id" || key === "presetId") return undefined;
    return ids.includes(value) ? ids.indexOf(value) : value;
  });
}

const exportsOf = ({ answers }) =>
  Object.keys(answers).flatMap((path) => (/\/export$/.test(path) ? answers[path] : []));
const releasedChat = (title: string) => exportsOf(served.admin).find((chat) => chat.title === title);

async function chatOf(client: Client, title: string) {
  const views = await Promise.all(["recent", "archived"].map((view) => client.get(`/api/conversations?view=${view}`)));
  const [{ id }, ...twins] = views.flatMap(({ conversations }) => conversations).filter((it) => it.title === title);
  expect(twins).toEqual([]);
  return client.get(`/api/conversations/${id}/export`);
}

async function base64(client: Client, fileId: string): Promise<string> {
  return Buffer.from(await (await client.fetch(`/api/attachments/${fileId}`)).arrayBuffer()).toString("base64");
}

async function expectFiles(client: Client) {
  const [{ attachments, text }] = (await chatOf(client, "Files")).turns;
  expect(text).toBe(releasedChat("Files").turns[0].text);
  expect(await Promise.all(attachments.map(({ id }) => base64(client, id)))).toEqual(Object.values(served.admin.files));
}

const importArchive = async (client: Client) =>
  (await client.fetch("/api/import", { body: read("archive.zip") })).json();

describe.each([
  {
    source: "database",
    load: loadDatabase,
    streaming: { status: "interrupted", reason: "server_lost" },
    waiting: { status: "awaiting_approval", toolCalls: [{ state: "requested", approval: "pending" }] },
  },
  {
    source: "backup",
    load: restoreBackup,
    streaming: { status: "interrupted", reason: "unfinished_in_backup" },
    waiting: { status: "interrupted", reason: "unfinished_in_backup", toolCalls: [{ state: "unknown" }] },
  },
])("the release's $source", ({ load, streaming, waiting }) => {
  let app: App;
  let clients: Record<string, Client>;
  beforeAll(async () => {
    app = await open(await load());
    clients = { admin: await signIn(app.url, admin), member: await signIn(app.url, member) };
    return () => app.kill();
  });

  test.each(["admin", "member"])("serves the %s all that the release did", async (person) => {
    const { answers, files } = served[person];
    for (const [path, answer] of Object.entries(answers)) {
      expect(await clients[person].get(path), path).toMatchObject(stored(answer));
    }
    for (const [id, content] of Object.entries(files)) expect(await base64(clients[person], id)).toBe(content);
  });

  test("gives a model its files as the release did", async () => {
    const [{ attachments }] = (await chatOf(clients.admin, "Files")).turns;
    const parts = await Promise.all(attachments.map(({ id }) => clients.admin.get(`/api/attachments/${id}/parts`)));
    expect(parts.flatMap((file) => file.parts)).toMatchObject([
      { picture: true },
      { place: "page 1", text: "[Page 1]\nDepth 4 m" },
      { text: "Wind:\nNW 4\n" },
    ]);
    const picture = await clients.admin.fetch(`/api/attachments/${attachments[0].id}/picture`);
    expect(Buffer.from(await picture.arrayBuffer()).toString("base64")).toBe(served.admin.files[attachments[0].id]);
  });

  test("takes an old API key", async () => {
    const headers = { authorization: `Bearer ${served.key}` };
    const response = await new Client(app.url).fetch("/api/conversations", { headers });
    expect(await response.json()).toMatchObject(served.member.answers["/api/conversations"]);
  });

  test("keeps the usage and the audit list", async () => {
    const { models } = await clients.admin.get(`/api/admin/usage?range=${served.month}`);
    const ofMock = (rows) => rows.find(({ model }) => model === "mock/m");
    expect(ofMock(models)).toMatchObject(ofMock(served.usage));
    const { entries } = await clients.admin.get("/api/admin/audit");
    expect(entries.slice(-served.audit.length)).toMatchObject(served.audit);
  });

  test("says what became of the attempts that were live", async () => {
    expect(await clients.admin.ended(served.live.streaming)).toMatchObject({ ...streaming, text: "Seen so far" });
    expect(await clients.admin.get(`/api/attempts/${served.live.waiting}`)).toMatchObject(waiting);
  });

  test("gains nothing from the archive of the same moment", async () => {
    const skipped = exportsOf(served.admin).map(() => ({ reason: "It is already here." }));
    expect(await importArchive(clients.admin)).toMatchObject({ imported: 0, skipped });
  });
});

describe("after an upgrade", () => {
  let app: App;
  let client: Client;
  beforeAll(async () => {
    app = await open(await loadDatabase());
    client = await signIn(app.url, admin);
    return () => app.kill();
  });

  async function newPerson(): Promise<Client> {
    const account = { email: `${crypto.randomUUID()}@example.com`, password: member.password };
    await client.post("/api/auth/admin/create-user", { ...account, name: "Test user" });
    return signIn(app.url, account);
  }

  test("a call that waited for approval runs once, and its answer goes on", async () => {
    const { toolCalls } = await client.get(`/api/attempts/${served.live.waiting}`);
    await client.post(`/api/tool-calls/${toolCalls[0].id}/approve`);
    (await provider.next()).text("Charged.").finish();
    expect(await client.ended(served.live.waiting)).toMatchObject({
      status: "completed",
      text: expect.stringMatching(/^Charging\.\s+Charged\.$/),
      toolCalls: [{ state: "succeeded", result: "charged Waiting" }],
    });
    expect(billing.runsFor("Waiting")).toHaveLength(1);
  });

  test("a retry does not repeat a side effect that the release had", async () => {
    const { id } = await client.post(`/api/attempts/${releasedChat("Paid").headAttemptId}/retry`);
    (await provider.next()).call("charge", { customer: "Paid" }).finish();
    (await provider.next()).text("Done long ago.").finish();
    expect(await client.ended(id)).toMatchObject({ toolCalls: [{ state: "succeeded", reused: true }] });
    expect(billing.runsFor("Paid")).toEqual([]);
  });

  test("the release's archive arrives whole in a new account", async () => {
    const person = await newPerson();
    const chats = exportsOf(served.admin);
    expect(await importArchive(person)).toEqual({ imported: chats.length, skipped: [] });
    for (const chat of chats) expect(portable(await chatOf(person, chat.title))).toMatchObject(portable(stored(chat)));
    await expectFiles(person);

    const { presets } = await person.get("/api/presets");
    const own = presets.filter(({ editable }) => editable);
    expect(own).toMatchObject([{ name: "Terse", prompt: "Be brief." }]);
    expect((await chatOf(person, "Files")).turns[0].presetId).toBe(own[0].id);
    expect(await person.get("/api/instructions")).toMatchObject(served.admin.answers["/api/instructions"]);
  });

  test("the release's JSON of each chat arrives whole in a new account", async () => {
    const person = await newPerson();
    for (const chat of exportsOf(served.admin).filter(({ title }) => title !== "Files")) {
      expect(await person.post("/api/import", chat)).toEqual({ imported: 1, skipped: [] });
      expect(portable(await chatOf(person, chat.title))).toMatchObject(portable(stored(chat)));
    }
  });

  test("a chat that the release imported without its files gets them from the archive", async () => {
    const person = await signIn(app.url, member);
    expect(await importArchive(person)).toMatchObject({ skipped: [] });
    expect((await chatOf(person, "Files")).turns).toHaveLength(1);
    await expectFiles(person);
  });
});
