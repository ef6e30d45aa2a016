import { afterAll, describe, expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import type { Attempt } from "@/lib/protocol/attempt";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";
import { openTab } from "@/lib/testing/tab";
import { ConversationStore } from "./conversation-store";

// `phone` is the same person on another device.
const { admin: phone } = await serveRoutes();
const provider = await startProvider();
afterAll(() => provider.close());
config().providers.push(provider.model("responses", { models: ["model"] }).provider);

const textsOf = ({ turns }: { turns: { text: string }[] }) => turns.map(({ text }) => text);

/** A laptop that shows a conversation of one turn, "Paris". */
async function openParis() {
  provider.onRequest((exchange) => exchange.text("Done").finish());
  const paris: Attempt = await phone.ended((await phone.ask("Paris")).id);
  const { conversationId: id } = await db().attempt.findUniqueOrThrow({ where: { id: paris.id } });
  const path = `/api/conversations/${id}`;
  const row = () => db().conversation.findUniqueOrThrow({ where: { id } });
  const tab = await openTab(phone);
  const store = new ConversationStore(id);
  await store.refresh();
  return {
    paris,
    path,
    row,
    tab,
    store,
    shown: () => textsOf(store.get()),
    current: async () => textsOf(await phone.get(path)),
    attemptCount: () => db().attempt.count({ where: { conversationId: id } }),
    answered: async () => phone.ended((await row()).headAttemptId ?? ""),
    sayOnPhone: async (text: string, editOf?: string): Promise<Attempt> =>
      phone.ended((await phone.post(`${path}/turns`, { text, editOf })).id),
  };
}

/** The server acts on the request, and the laptop never hears. */
async function loseReply(tab: Awaited<ReturnType<typeof openTab>>, act: () => Promise<void>) {
  const taken = tab.next(/^POST .*(turns|retry)$/);
  const acting = act();
  const call = await taken;
  await call.forward(phone);
  call.drop();
  await expect(acting).rejects.toMatchObject({ code: "unreachable" });
}

test("a message never goes to a branch that its sender has not seen", async () => {
  const { paris, store, shown, current, sayOnPhone } = await openParis();
  await sayOnPhone("Tokyo", paris.turnId);
  await expect(store.send({ text: "Book it" })).rejects.toMatchObject({ status: 409, code: "conversation_changed" });
  await expect.poll(shown).toEqual(["Tokyo"]);
  expect(await current()).toEqual(["Tokyo"]);
  await store.send({ text: "Book it" });
  expect(await current()).toEqual(["Tokyo", "Book it"]);
});

describe("after a lost reply", () => {
  test("sending again makes no second turn", async () => {
    const { tab, store, shown, current, answered } = await openParis();
    await loseReply(tab, () => store.send({ text: "yes" }));
    await answered();
    await store.send({ text: "yes" });
    expect([shown(), await current()]).toEqual([
      ["Paris", "yes"],
      ["Paris", "yes"],
    ]);
  });

  test("the same words, once the first are on screen, are a second turn", async () => {
    const { tab, store, current, answered } = await openParis();
    await loseReply(tab, () => store.send({ text: "yes" }));
    await answered();
    await store.refresh();
    await store.send({ text: "yes" });
    expect(await current()).toEqual(["Paris", "yes", "yes"]);
  });

  test("Retry is a repeat until its answer has been on screen, and new after that", async () => {
    const { paris, tab, store, attemptCount, answered } = await openParis();
    await loseReply(tab, () => store.followUp("retry", paris.id));
    await loseReply(tab, () => store.followUp("retry", paris.id));
    await answered();
    expect(await attemptCount()).toBe(2);
    await store.refresh();
    await store.select({ turnId: paris.turnId, attemptId: paris.id });
    await store.followUp("retry", paris.id);
    expect(await attemptCount()).toBe(3);
  });

  test("other words in a new conversation bring up the message that did arrive", async () => {
    const { tab } = await openParis();
    const store = new ConversationStore(null);
    await loseReply(tab, () => store.send({ text: "Rome" }));
    await expect(store.send({ text: "Milan" })).rejects.toMatchObject({ status: 409 });
    await expect.poll(() => textsOf(store.get())).toEqual(["Rome"]);
  });
});

describe("a reply that was overtaken", () => {
  test("does not bring back an older page", async () => {
    const { tab, store, shown, sayOnPhone } = await openParis();
    const taken = tab.next(/^GET/);
    const slow = store.refresh();
    const deliver = await (await taken).forward(phone);
    await sayOnPhone("By train");
    await store.refresh();
    deliver();
    await slow;
    expect(shown()).toEqual(["Paris", "By train"]);
  });

  test.each([
    ["twice", false, ["Paris", "Book it"]],
    ["on another branch", true, ["Tokyo"]],
  ])("does not show its turn %s", async (_name, edited, expected) => {
    const { paris, tab, store, shown, answered, sayOnPhone } = await openParis();
    const taken = tab.next(/^POST/);
    const sending = store.send({ text: "Book it" });
    const deliver = await (await taken).forward(phone);
    await answered();
    if (edited) await sayOnPhone("Tokyo", paris.turnId);
    await store.refresh();
    deliver();
    await sending;
    expect(shown()).toEqual(expected);
    expect(store.get().turns.at(-1)?.attempts).toMatchObject([{ status: "completed" }]);
  });
});

describe("viewing another branch", () => {
  /** The current branch is "Tokyo", and the laptop has opened a search hit on "Paris", "By train". */
  async function viewParis() {
    const opened = await openParis();
    const train = await opened.sayOnPhone("By train");
    const tokyo = await opened.sayOnPhone("Tokyo", opened.paris.turnId);
    const before = await opened.row();
    await opened.store.view({ turnId: opened.paris.turnId, words: ["paris"] });
    return { ...opened, train, tokyo, before };
  }

  test("changes nothing on the server, lasts through refreshes, and has a way back", async () => {
    const { store, shown, row, before, train, sayOnPhone } = await viewParis();
    expect(await row()).toEqual(before);
    await sayOnPhone("By air");
    await store.refresh();
    expect([shown(), store.get().viewing]).toEqual([
      ["Paris", "By train"],
      { turnId: train.turnId, attemptId: train.id },
    ]);
    await store.showCurrent();
    expect([shown(), store.get().viewing]).toEqual([["Tokyo", "By air"], null]);
  });

  test("works while an answer is live on the current one, which a message must wait for", async () => {
    const { paris, path, store, shown, current } = await viewParis();
    provider.onRequest();
    await phone.post(`${path}/turns`, { text: "By air" });
    await store.showCurrent();
    await store.view({ turnId: paris.turnId });
    await expect(store.send({ text: "Book it" })).rejects.toMatchObject({ code: "attempt_live" });
    await store.refresh();
    expect(shown()).toEqual(["Paris", "By train"]);
    expect(await current()).toEqual(["Tokyo", "By air"]);
    (await provider.next()).finish();
  });

  type Viewed = Awaited<ReturnType<typeof viewParis>>;
  test.each<[string, (viewed: Viewed) => Promise<void>, string[]]>([
    ["a message", ({ store }) => store.send({ text: "Book it" }), ["Paris", "By train", "Book it"]],
    ["an edit", ({ store }) => store.send({ text: "By bus" }, store.get().turns[1]), ["Paris", "By bus"]],
    ["Retry", ({ store, train }) => store.followUp("retry", train.id), ["Paris", "By train"]],
    ["a pager", ({ store, tokyo }) => store.select({ turnId: tokyo.turnId }), ["Tokyo"]],
  ])("ends with %s, whose branch becomes the current one", async (_name, act, expected) => {
    const viewed = await viewParis();
    await act(viewed);
    await viewed.store.refresh();
    expect([viewed.shown(), await viewed.current(), viewed.store.get().viewing]).toEqual([expected, expected, null]);
  });

  test("a message is refused if another device selects a branch just before it arrives", async () => {
    const { path, tokyo, tab, store, shown, current } = await viewParis();
    const taken = tab.next(/turns$/);
    const sending = store.send({ text: "Book it" });
    const call = await taken;
    await phone.post(`${path}/branch`, { turnId: tokyo.turnId });
    (await call.forward(phone))();
    await expect(sending).rejects.toMatchObject({ code: "conversation_changed" });
    await store.refresh();
    expect([shown(), await current()]).toEqual([["Paris", "By train"], ["Tokyo"]]);
  });

  test("a message whose reply was lost is still sent once", async () => {
    const { tab, store, current } = await viewParis();
    await loseReply(tab, () => store.send({ text: "Book it" }));
    await store.send({ text: "Book it" });
    expect(await current()).toEqual(["Paris", "By train", "Book it"]);
  });

  test("a way back that fails says so, and is not taken later by surprise", async () => {
    const { tab, store, shown } = await viewParis();
    void tab.next().then((call) => call.drop());
    await expect(store.showCurrent()).rejects.toMatchObject({ code: "unreachable" });
    await store.refresh();
    expect(shown()).toEqual(["Paris", "By train"]);
  });

  test("is not needed for an answer that the current branch continues", async () => {
    const { paris, store } = await openParis();
    const more = await phone.ended((await phone.post(`/api/attempts/${paris.id}/continue`)).id);
    await store.view({ turnId: paris.turnId, attemptId: paris.id });
    expect(store.get()).toMatchObject({ turns: [{ currentAttemptId: more.id }], viewing: null });
  });

  test("an address that names no place opens the current branch", async () => {
    const { before } = await viewParis();
    for (const turnId of ["cut-off", crypto.randomUUID()]) {
      const store = new ConversationStore(before.id, { turnId });
      await store.refresh();
      expect(store.get()).toMatchObject({ turns: [{ text: "Tokyo" }], viewing: null, error: null });
    }
  });
});
