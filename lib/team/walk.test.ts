import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import yauzl from "yauzl";
import { sendDueMessages } from "@/lib/attempts/queue/send";
import { query } from "@/lib/testing/database";
import { png } from "@/lib/testing/files";
import { runtime } from "@/lib/testing/in-process";
import { routeFiles, serveRoutes } from "@/lib/testing/routes";

// Every handler of every route file is tried here. A new route that needs a line in one of the three tables below fails
// until it has one.

const { databaseUrl, admin, stranger, newPerson } = await serveRoutes();
const [{ client: owner, id: ownerId }, { client: other }] = await Promise.all([newPerson(), newPerson()]);

/** All that the owner writes holds this word. */
const secret = "zanzibar";
const ask = async (text) => owner.ended((await owner.ask(`${text} ${secret}`)).id);
const create = async (path, json) => (await owner.post(path, json)).id;

async function sharedConversation() {
  const id = await create("/api/conversations", { title: secret });
  await owner.ended(await create(`/api/conversations/${id}/turns`, { text: secret }));
  return { id, link: (await owner.post(`/api/conversations/${id}/share`)).share.id };
}

/** What a signed-out client may call. */
const open = [
  "GET /api/health",
  "GET /api/metrics",
  "GET /api/openapi.json",
  "GET /api/lab/enter",
  "POST /api/setup",
  "POST /api/account/join",
  "POST /api/auth/sign-in/email",
  "GET /api/auth/sign-in/oidc",
  "GET /api/auth/callback/oidc",
  "GET /api/auth/get-session",
  "POST /api/auth/sign-out",
];

const v1 = { model: "demo/assistant", input: secret };

/** How the owner comes by each kind of `[id]`. */
const things = {
  "/api/conversations/[id]": async () => (await sharedConversation()).id,
  // A link is there for colleagues to read, until it is revoked.
  "/api/shared/[id]": async () => {
    const { id, link } = await sharedConversation();
    await other.get(`/api/shared/${link}`);
    await owner.fetch(`/api/conversations/${id}/share`, { method: "DELETE" });
    return link;
  },
  "/api/attempts/[id]": async () => (await ask("Hello")).id,
  "/api/tool-calls/[id]": async () => (await ask("Create an invoice for Zanzibar for $1,200.")).toolCalls[0].id,
  // The simulated model falls silent in this answer, and Stop then has the message held.
  "/api/queued-messages/[id]": async () => {
    const id = await create("/api/conversations", { title: secret });
    const turns = `/api/conversations/${id}/turns`;
    const attemptId = await create(turns, { text: "Explain how a lighthouse works, and fall silent halfway." });
    const messageId = await create(turns, { text: secret, queue: true });
    await owner.post(`/api/attempts/${attemptId}/stop`);
    await sendDueMessages(runtime);
    return messageId;
  },
  "/api/account/keys/[id]": () => create("/api/account/keys", { name: secret }),
  "/api/attachments/[id]": () => create(`/api/attachments?name=${secret}.txt`, secret),
  "/api/attachments/[id]/picture": async () =>
    (await (await owner.fetch(`/api/attachments?name=${secret}`, { body: png })).json()).id,
  "/api/projects/[id]": () => create("/api/projects", { name: `${secret} ${crypto.randomUUID()}` }),
  "/api/presets/[id]": () => create("/api/presets", { name: secret, prompt: secret }),
  "/v1/responses/[id]": async () => (await owner.ended(await create("/v1/responses", { ...v1, background: true }))).id,
  "/api/lab/runs/[id]": () => create("/api/lab/runs", { scenario: "output-limit", speed: "fast" }),
};

/** Valid input for the calls that need some, so that it is not the validation that turns an intruder away. */
const inputs = {
  "POST /api/conversations/[id]": { json: { title: "Renamed" } },
  "POST /api/conversations/[id]/branch": {
    json: async (id) => ({ turnId: (await owner.get(`/api/conversations/${id}`)).turns[0].id }),
  },
  "GET /api/conversations": { search: `?q=${secret}` },
  "POST /api/conversations/[id]/turns": { json: { text: "Hello" } },
  "POST /api/tool-calls/[id]/resolve": { json: { happened: true } },
  "POST /api/auth/update-user": { json: { name: "Renamed" } },
  "POST /api/auth/change-password": {
    json: { currentPassword: "correct horse battery", newPassword: "correct horse battery" },
  },
  "POST /api/account": { json: { recover: true } },
  "POST /api/account/keys": { json: { name: "Key" } },
  "POST /api/attachments": { search: "?name=note.txt", json: "A note" },
  "POST /api/attachments/check": { json: { attachments: [] } },
  "POST /api/instructions": { json: { text: "Be brief." } },
  "POST /api/projects": { json: { name: "Project" } },
  "POST /api/projects/[id]": { json: { name: "Renamed" } },
  "POST /api/presets": { json: { name: "Preset" } },
  "POST /api/presets/[id]": { json: { name: "Preset" } },
  "POST /api/import": { json: [] },
  "POST /v1/responses": { json: v1 },
  "POST /v1/chat/completions": { json: { model: v1.model, messages: [{ role: "user", content: "Hello" }] } },
  "POST /api/lab/runs": { json: { scenario: "output-limit", speed: "fast" } },
  "POST /api/lab/runs/[id]/retry": { json: { client: "erasing" } },
};

const handlers = [];
for (const { path, load } of routeFiles) {
  for (const [method, { spec }] of Object.entries(await load()).filter(([name]) => /^[A-Z]+$/.test(name))) {
    handlers.push({ name: `${method} ${path}`, method, path, spec });
  }
}

async function call(client, { name, method, path }, id?, headers = {}) {
  const { search = "", json = method === "GET" ? undefined : {} } = inputs[name] ?? {};
  const init = { method, headers, json: id && typeof json === "function" ? await json(id) : json };
  const response = await client.fetch(path.replace("[id]", id ?? crypto.randomUUID()) + search, init);
  // That stream has no end. lib/stream/activity-hub.test.ts tries what it tells whom.
  const endless = path === "/api/activity" && response.ok;
  const bytes = Buffer.from(endless ? ((await response.body.cancel()) ?? []) : await response.arrayBuffer());
  const text = response.headers.get("content-type") === "application/zip" ? await unzip(bytes) : String(bytes);
  return { status: response.status, text: `${[...response.headers]} ${text}`.toLowerCase() };
}

async function unzip(bytes) {
  const zip = await promisify(yauzl.fromBuffer)(bytes, { lazyEntries: true });
  let text = "";
  for await (const entry of zip.eachEntry())
    text += entry.fileName + (await buffer(await zip.openReadStreamPromise(entry)));
  return text;
}

/** Every row of every table that holds the owner's word, as text or as bytes. */
async function rowsWithSecret() {
  const tables = await query(databaseUrl, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const selects = tables.map(({ tablename }) => `SELECT '${tablename}' || t::text AS row FROM "${tablename}" t`);
  const sql = `SELECT row FROM (${selects.join(" UNION ALL ")}) rows WHERE row ~* $1 ORDER BY row`;
  return query(databaseUrl, sql, [`${secret}|${Buffer.from(secret).toString("hex")}`]);
}

await owner.post("/api/instructions", { text: secret });
for (const make of Object.values(things)) await make();
const adminKey = { authorization: `Bearer ${(await admin.post("/api/account/keys", { name: "Script" })).key}` };

test("the walk finds the routes, and can see the owner's word in what they answer", async () => {
  expect(handlers.map(({ name }) => name)).toEqual(expect.arrayContaining([...open, ...Object.keys(inputs)]));
  for (const name of ["GET /api/conversations", "GET /api/export"]) {
    expect(
      (
        await call(
          owner,
          handlers.find((handler) => handler.name === name),
        )
      ).text,
    ).toContain(secret);
  }
});

describe.each(handlers)("$name", (handler) => {
  const { name, method, path, spec } = handler;

  test("turns away other sites, the signed-out, non-admins and API keys where it must", async () => {
    expect(spec, "Make every handler with route().").toBeDefined();
    expect(path.replace("[id]", ""), "The only parameter is [id].").not.toContain("[");
    const foreign = await call(admin, handler, undefined, { origin: "https://example.com" });
    expect(foreign.text.includes("foreign_origin")).toBe(name !== "GET /api/auth/callback/oidc");
    expect(spec.access === "anyone", "What is open to anyone is listed in `open`.").toBe(open.includes(name));
    const signedOut = await call(stranger, handler);
    expect(signedOut.text).not.toContain(secret);
    if (open.includes(name)) return;

    expect(signedOut.status).toBe(401);
    const forAdmins = path.includes("/admin/") || spec.access === "admin";
    if (forAdmins) expect((await call(other, handler)).status).toBe(403);
    if ((forAdmins && method !== "GET") || /^\/api\/(auth|account)\//.test(path)) {
      expect((await call(stranger, handler, undefined, adminKey)).status).toBe(403);
    }
  });

  if (open.includes(name) || (spec?.access === "admin" && method !== "GET")) return;

  test("gives another user and an admin nothing of the owner's, and lets them change nothing", async () => {
    const kind = /^.*\[id\]/.exec(path)?.[0];
    if (kind) expect(Object.keys(things), "Say in `things` how the owner makes one.").toContain(kind);
    const id = kind && (await (things[path] ?? things[kind])());
    const before = await rowsWithSecret();
    for (const intruder of spec.access === "admin" ? [admin] : [other, admin]) {
      const { status, text } = await call(intruder, handler, id);
      expect(text).not.toContain(secret);
      if (kind) expect(status, text).toBe(404);
      else expect(status, `Does it need a line in \`inputs\`? ${text}`).toBeLessThan(300);
    }
    expect(await rowsWithSecret()).toEqual(before);
    // The 404s mean something only if the owner, asking the same, gets further.
    if (kind && kind !== "/api/shared/[id]") expect([200, 201, 409]).toContain((await call(owner, handler, id)).status);
    await expect.poll(() => query(databaseUrl, `SELECT FROM "Attempt" WHERE "endedAt" IS NULL`)).toEqual([]);
  });
});

test("a turn cannot borrow the owner's file, preset or turn", async () => {
  const borrowed = [
    { attachments: [await things["/api/attachments/[id]"]()] },
    { presetId: await things["/api/presets/[id]"]() },
    { editOf: (await ask("Hello")).turnId },
  ];
  const { id } = await admin.post("/api/conversations");
  for (const more of borrowed) {
    expect((await admin.fetch(`/api/conversations/${id}/turns`, { json: { text: "Hello", ...more } })).status).toBe(
      404,
    );
  }
});

test("the owner's conversations are not in another's list", async () => {
  for (const intruder of [other, admin]) {
    for (const view of ["recent", "shared"]) {
      expect(JSON.stringify(await intruder.get(`/api/conversations?view=${view}`))).not.toContain(secret);
    }
  }
});

test("deleting the owner leaves their word in no table", async () => {
  expect((await rowsWithSecret()).length).toBeGreaterThan(20);
  await admin.post("/api/auth/admin/remove-user", { userId: ownerId });
  expect(await rowsWithSecret()).toEqual([]);
});
