import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import type { Client } from "@/lib/testing/client";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";
import { dailyUsage } from "@/lib/usage/roll-up";
import { feature as titles } from "./titles";

const { admin, stranger, newPerson } = await serveRoutes();
const provider = await startProvider();
afterAll(() => provider.close());
config().providers.push(provider.model("responses", { models: ["model"] }).provider);
const [{ client: ann, id: annId }, { client: bob }] = [await newPerson(), await newPerson()];

const path = (id: string, rest = "") => `/api/conversations/${id}${rest}`;
const create = async (client = ann, title?: string): Promise<string> =>
  (await client.post("/api/conversations", { title })).id;

/** Answers the attempt's request. A text that ends in "…" is cut off. */
async function answer(begun: Promise<{ id: string }>, text: string, client = ann) {
  const { id } = await begun;
  const exchange = (await provider.next()).text(text);
  if (text.endsWith("…")) exchange.end();
  else exchange.finish();
  return client.ended(id);
}
const say = (id: string, text: string, reply = "Yes", more = {}, client = ann) =>
  answer(client.post(path(id, "/turns"), { text, ...more }), reply, client);
const retry = (attempt: { id: string }, reply: string) => answer(ann.post(`/api/attempts/${attempt.id}/retry`), reply);
const texts = async (id: string) => (await ann.get(path(id))).turns.map(({ text }: { text: string }) => text);
const search = async (q: string, client: Client = ann) =>
  (await client.get(`/api/conversations?${new URLSearchParams({ q })}`)).conversations;
const ids = (list: { id: string }[]) => list.map(({ id }) => id);

test("paging back to a branch leads to where it was left, and not to its newest part", async () => {
  const id = await create();
  const first = await say(id, "one");
  const second = await say(id, "two");
  await say(id, "two, edited", "Yes", { editOf: second.turnId });
  await ann.post(path(id, "/branch"), { turnId: second.turnId });
  await say(id, "one, edited", "Yes", { editOf: first.turnId });
  await ann.post(path(id, "/branch"), { turnId: first.turnId });
  expect(await texts(id)).toEqual(["one", "two"]);
});

test("writing in an archived conversation brings it back, and one with a turn is not deleted as empty", async () => {
  const id = await create();
  await ann.post(path(id), { archived: true });
  await say(id, "Hello");
  expect((await ann.fetch(path(id, "?ifEmpty=true"), { method: "DELETE" })).status).toBe(409);
  expect((await ann.get(path(id))).archived).toBe(false);
});

describe("search", () => {
  test("finds the starts of words in any script and case, and takes every character as text", async () => {
    const id = await create(ann, "Quarterly plan");
    const reply = `${"Filler. ".repeat(20)}Книгами о PostgreSQL: 東京タワーの高さ, 서울에서, 100% of c++ (a|b) user_id C:\\temp 🙂 it's`;
    const attempt = await say(id, "Wie groß ist ÜBERALL?", reply);
    const hits = [
      "книг",
      "КНИГАМИ",
      "postg",
      "postgresql книг",
      "東京",
      "タワー",
      "高",
      "서울",
      "100%",
      "c++",
      "(a|b)",
    ];
    for (const q of [...hits, "id", "user_id", "c:\\temp", "🙂", "it's", "%", "\\"]) {
      expect(await search(q), q).toMatchObject([
        { id, hit: { place: { turnId: attempt.turnId, attemptId: attempt.id } } },
      ]);
    }
    for (const q of ["gresql", "京東", "postgresql absent", "1_0", ".*", "[a-z]", "' OR 1=1 --", "*", "a\0b", "(?i)"]) {
      expect(ids(await search(q)), q).toEqual([]);
    }
    expect((await search("東京"))[0].hit.snippet).toMatch(/^….*東京タワー/);
    expect((await search("überall"))[0].hit).toEqual({
      snippet: "Wie groß ist ÜBERALL?",
      place: { turnId: attempt.turnId },
    });
    expect(await search("quarter")).toEqual([expect.not.objectContaining({ hit: expect.anything() })]);
    expect(await search("postgresql", bob)).toEqual([]);
    expect(await search("überall", bob)).toEqual([]);
    await db().conversation.update({ where: { id }, data: { origin: "lab" } });
    expect(await search("postgresql")).toEqual([]);
  });

  test("takes either apostrophe and a quoted phrase, and lists every place in a conversation", async () => {
    const id = await create();
    const first = await say(id, "May we berth?", "No, **don’t** berth\nhere.");
    await say(id, "Berth, or don't?");
    const last = await say(id, "Why?", "## Reason\n\nWe don't berth here at [night](https://a.example).");
    const phrase = "“don’t berth here”";
    expect(await search(phrase)).toMatchObject([{ id, hit: { snippet: "Reason We don't berth here at night." } }]);
    expect(await search('"berth don\'t"')).toEqual([]);
    const { places } = await ann.get(path(id, `/matches?${new URLSearchParams({ q: phrase })}`));
    expect(places).toEqual([first, last].map(({ id, turnId }) => ({ turnId, attemptId: id })));
    expect((await ann.get(path(id, "/matches?q=don't"))).places).toHaveLength(3);
  });

  test("the index never rules out a text that matches", async () => {
    const text = fc.string({
      unit: fc.constantFrom(..."abcAB1_-. éÉİΣςяЯ雪かー한ก\u0301🙂\\(*"),
      minLength: 1,
      maxLength: 12,
    });
    const cases = fc.sample(fc.tuple(text, text, text), { seed: 7, numRuns: 3000 });
    const rows = cases.map(([before, q, after]) => ({
      q: q.replaceAll(" ", ""),
      text: before + q.replaceAll(" ", "") + after,
    }));
    const [counts] = await db().$queryRaw<[{ matches: number; missed: number }]>`
      SELECT count(*)::int AS matches, count(*) FILTER (WHERE NOT search_keys(text) @> search_keys(q))::int AS missed
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS r(q text, text text)
      WHERE lower(text COLLATE search) ~ search_pattern(q)`;
    expect(counts.matches).toBeGreaterThan(1500);
    expect(counts.missed).toBe(0);
  });

  test("a very long answer ends, and its last word is found", async () => {
    const id = await create();
    const words = Array.from({ length: 150_000 }, (_, index) => `w${index.toString(36)}x`).join(" ");
    expect((await say(id, "Long", `${words} ${"z".repeat(5000)} omega`)).status).toBe("completed");
    expect(ids(await search("omega"))).toEqual([id]);
  });

  test("lists and results are paged without a gap, however common the word", async () => {
    const { id: userId, client } = await newPerson();
    await db().$executeRaw`
      WITH c AS (
        INSERT INTO "Conversation" (id, "userId", pinned, archived, "updatedAt")
        SELECT gen_random_uuid(), ${userId}, n = 70, n = 1, timestamp '2026-01-01' - n / 7 * interval '1 day'
        FROM generate_series(1, 70) n RETURNING id
      ) INSERT INTO "Turn" (id, "conversationId", depth, text)
      SELECT gen_random_uuid(), id, 0, 'common' FROM c, generate_series(1, 75)`;
    const all = async (query: string, cursor = ""): Promise<{ id: string; pinned: boolean }[]> => {
      const page = await client.get(`/api/conversations?${query}&cursor=${cursor}`);
      return [...page.conversations, ...(page.nextCursor ? await all(query, page.nextCursor) : [])];
    };
    const [listed, found] = [await all(""), await all("q=common")];
    expect([listed.length, new Set(ids(listed)).size, listed[0]?.pinned]).toEqual([69, 69, true]);
    expect([found.length, new Set(ids(found)).size]).toEqual([70, 70]);
    expect(await all("view=archived")).toHaveLength(1);
    const yearZero = await client.fetch(`/api/conversations?cursor=0000-01-01T00:00:00Z_${listed[0]?.id}`);
    expect(yearZero.status).toBe(400);
  });
});

test("moving between branches overwrites nothing, and waits for a live answer", async () => {
  const id = await create();
  const move = (turnId: string, attemptId?: string) => ann.fetch(path(id, "/branch"), { json: { turnId, attemptId } });
  const cut = await say(id, "One", "Cut…");
  await say(id, "After the cut");
  const whole = await retry(cut, "Whole");
  const two = await say(id, "Two");
  await say(id, "Three");
  const edited = await say(id, "Two, edited", "Yes", { editOf: two.turnId });
  expect((await ann.get(path(id))).turns).toMatchObject([
    { alternatives: [cut.id, whole.id], currentAttemptId: whole.id },
    { versions: [two.turnId, edited.turnId] },
  ]);

  expect((await search("two"))[0].hit.place).toEqual({ turnId: edited.turnId });

  await move(two.turnId);
  await move(whole.turnId, whole.id);
  expect(await texts(id)).toEqual(["One", "Two", "Three"]);
  await move(cut.turnId, cut.id);
  expect(await texts(id)).toEqual(["One", "After the cut"]);

  await ann.post(path(id, "/turns"), { text: "Live" });
  const exchange = await provider.next();
  expect([(await move(two.turnId)).status, (await move(cut.turnId)).status]).toEqual([409, 200]);
  expect((await move((await say(await create(), "Elsewhere")).turnId)).status).toBe(404);
  expect((await ann.fetch(path(id, "/share"), { json: {} })).status).toBe(409);

  expect((await bob.fetch(path(id), { method: "DELETE" })).status).toBe(404);
  expect((await ann.fetch(path(id), { method: "DELETE" })).status).toBe(200);
  await exchange.closed;
  expect(await db().attempt.count({ where: { conversationId: id } })).toBe(0);
  expect(await db().attemptRecord.count({ where: { userId: annId, status: "cancelled" } })).toBe(1);
});

test("a turn is taken only after the attempt that it says it follows", async () => {
  const id = await create();
  const send = (follows: string | null, more = {}, headers = {}) =>
    ann.fetch(path(id, "/turns"), { json: { text: "Book it", follows, ...more }, headers });
  const paris = await say(id, "Paris", "Yes", { follows: null });
  const tokyo = await say(id, "Tokyo", "Yes", { editOf: paris.turnId, follows: null });
  const file = await (await ann.fetch("/api/attachments?name=dates.txt", { body: "May" })).json();
  const attachments = [file.id];
  for (const stale of [paris.id, null, crypto.randomUUID()]) {
    const refused = await send(stale, { attachments });
    expect([refused.status, (await refused.json()).error.code]).toEqual([409, "conversation_changed"]);
  }
  expect(await texts(id)).toEqual(["Tokyo"]);

  const book = async () => (await send(tokyo.id.toUpperCase(), { attachments }, { "Idempotency-Key": "book" })).json();
  const booked = await answer(book(), "Booked");
  expect((await book()).id).toBe(booked.id);
  expect((await ann.get(path(id))).turns).toMatchObject([{ text: "Tokyo" }, { attachments: [{ id: file.id }] }]);
});

test("any branch can be read and exported, and a link is refused for one that is not current", async () => {
  const id = await create();
  const paris = await say(id, "Paris");
  const train = await say(id, "By train");
  const tokyo = await say(id, "Tokyo", "Yes", { editOf: paris.turnId });
  expect(await ann.get(path(id, `?turnId=${paris.turnId}`))).toMatchObject({
    turns: [{ text: "Paris" }, { text: "By train" }],
    headAttemptId: tokyo.id,
  });
  const markdown = await (await ann.fetch(path(id, `/export?format=markdown&attemptId=${train.id}`))).text();
  expect(markdown.match(/^> .*/gm)).toEqual(["> Paris", "> Yes", "> By train", "> Yes"]);
  expect((await ann.fetch(path(id, "/share"), { json: { attemptId: train.id } })).status).toBe(409);
  expect([await texts(id), await ann.get(path(id, "/share"))]).toEqual([["Tokyo"], { share: null }]);

  const elsewhere = await say(await create(), "Elsewhere");
  const refused = await Promise.all([
    bob.fetch(path(id, `?turnId=${paris.turnId}`)),
    ann.fetch(path(id, `?turnId=${elsewhere.turnId}`)),
    ann.fetch(path(id, `/export?format=markdown&attemptId=${elsewhere.id}`)),
  ]);
  expect(refused.map(({ status }) => status)).toEqual([404, 404, 404]);
});

test("a link shows colleagues what was on screen, with its files, and nothing else, until it is revoked", async () => {
  const id = await create();
  const upload = async (name: string): Promise<string> =>
    (await (await ann.fetch(`/api/attachments?name=${name}.txt`, { body: name })).json()).id;
  const [shownFile, laterFile] = [await upload("shown"), await upload("later")];
  const replaced = await say(id, "One", "Secret replaced answer", { attachments: [shownFile] });
  const { id: brokenId } = await ann.post(`/api/attempts/${replaced.id}/retry`);
  (await provider.next()).reply(400, { error: { message: "Secret words of the provider" } });
  const broken = await ann.ended(brokenId);
  const { share } = await ann.post(path(id, "/share"));
  await retry(broken, "Secret later answer");
  const later = await say(id, "Secret later turn", "Yes", { attachments: [laterFile] });

  const link = `/api/shared/${share.id}`;
  const statuses = (client: Client) =>
    Promise.all(
      [
        link,
        `/api/attachments/${shownFile}`,
        `/api/attachments/${laterFile}`,
        `${link}?cursor=${later.id}`,
        path(id),
      ].map(async (url) => (await client.fetch(url)).status),
    );
  const seen = await bob.get(link);
  expect(seen.turns).toMatchObject([{ text: "One", attempts: [{ status: "failed_before_output", actions: [] }] }]);
  expect(JSON.stringify(seen)).not.toContain("Secret");
  expect(await statuses(bob)).toEqual([200, 200, 404, 404, 404]);
  expect(await statuses(stranger)).toEqual([401, 401, 401, 401, 401]);

  expect((await ann.get(path(id, "/share"))).share.current).toBe(false);
  expect((await ann.post(path(id, "/share"))).share).toMatchObject({ id: share.id, current: true });
  expect(await statuses(bob)).toEqual([200, 200, 200, 200, 404]);
  await db().user.update({ where: { id: annId }, data: { banned: true } });
  expect(await statuses(bob)).toEqual([404, 404, 404, 404, 404]);
  await db().user.update({ where: { id: annId }, data: { banned: false } });

  await ann.fetch(path(id, "/share"), { method: "DELETE" });
  expect(await statuses(bob)).toEqual([404, 404, 404, 404, 404]);
  expect((await ann.post(path(id, "/share"))).share.id).not.toBe(share.id);
  expect(JSON.stringify(await admin.get("/api/admin/audit"))).toMatch(/share\.revoked.*share\.created/);
});

describe("titles", () => {
  beforeAll(() => {
    config().settings.HOLDFAST_TITLES = true;
  });
  const afterEnding = vi.spyOn(titles, "afterEnding");
  const hook = () => afterEnding.mockClear();
  const titleOf = async (id: string, client = ann) => {
    await Promise.all(afterEnding.mock.results.map(({ value }) => value));
    const { title, titlePending } = await client.get(path(id));
    expect(titlePending).toBe(false);
    return title;
  };

  test("one is generated once, after an answer has completed, and its tokens count", async () => {
    const { id: userId, client } = await newPerson();
    const tokens = async () =>
      (
        await db().$queryRaw<
          [{ sum: number }]
        >`SELECT sum("outputTokens") FROM (${dailyUsage()}) u WHERE "userId" = ${userId}`
      )[0].sum;
    const id = await create(client);
    hook();
    await say(id, "How do tides work?", "The moon…", {}, client);
    await say(id, "Go on", "It pulls.", {}, client);
    const before = await tokens();
    (await provider.next()).text('**Title:** "How Tides Work".\n').finish("completed", 7);
    expect(await titleOf(id, client)).toBe("How Tides Work");
    expect(await tokens()).toBe(before + 7);

    const requests = provider.requests.length;
    hook();
    await say(id, "More", "More.", {}, client);
    expect([await titleOf(id, client), provider.requests.length]).toEqual(["How Tides Work", requests + 1]);
  });

  test("a title that fails, is cut or comes after a typed one changes nothing", async () => {
    for (const fault of ["refused", "cut", "renamed"]) {
      const id = await create();
      hook();
      await say(id, "First words");
      const exchange = await provider.next();
      if (fault === "renamed") await ann.post(path(id), { title: "Mine" });
      if (fault === "refused") exchange.reply(503, {});
      else if (fault === "cut") exchange.text("Half a").end();
      else exchange.text("Generated").finish();
      expect(await titleOf(id)).toBe(fault === "renamed" ? "Mine" : "First words");
    }
  });

  test("none is asked for with a title given, the setting off, or the budget used", async () => {
    const { client } = await newPerson();
    const given = await create(client, "Given");
    config().settings.HOLDFAST_TITLES = false;
    const off = await create(client);
    config().settings.HOLDFAST_TITLES = true;
    const requests = provider.requests.length;
    for (const [id, title] of [
      [given, "Given"],
      [off, "Hello"],
    ] as const) {
      hook();
      await say(id, "Hello", "Yes", {}, client);
      expect(await titleOf(id, client)).toBe(title);
    }
    const poor = await create(client);
    hook();
    const begun = client.post(path(poor, "/turns"), { text: "Hello" });
    await begun;
    config().budgets.push({ per: "day", tokens: 1 });
    await answer(begun, "Yes", client);
    expect([await titleOf(poor, client), provider.requests.length]).toEqual(["Hello", requests + 3]);
  });
});
