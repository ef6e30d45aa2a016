import { afterAll, expect, test } from "vitest";
import { followAttempt } from "@/lib/attempts/commands";
import { listConversations } from "@/lib/chats/list";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { deltasOf, lighthouse } from "@/lib/demo/answers";
import { latestInvoices } from "@/lib/demo/invoices/list-invoices";
import { ended, runtime, startRuntime, stored, userId } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";
import { readRun } from "./record";
import { labRoute } from "./route";
import { cutRun, resetLab, retryInRun, startRun } from "./runs";

await startRuntime();
const provider = await startProvider();
afterAll(() => provider.close());

const admin = { id: userId, role: "admin" };
const start = (scenario, more = {}, user = admin) => startRun(runtime, user, { scenario, speed: "fast", ...more });
async function settled(id) {
  await expect.poll(async () => (await readRun(userId, id)).playing).toBe(false);
  return readRun(userId, id);
}
const play = async (...args) => settled(await start(...args));

test("the break falls where the person puts it, for all three sides", async () => {
  const run = await play("connection-cut", { position: 7 });
  const text = deltasOf(lighthouse).slice(0, 7).join("");
  expect(await stored(run.row.id)).toMatchObject({ text, status: "interrupted" });
  expect(run.screens).toMatchObject({ erasing: { text: "", status: "error" }, trusting: { text, status: "finished" } });
  expect(run.findings.erasing.lost).toBe(text.length);
  expect(run.wire.steps.filter(({ event }) => event === "text")).toHaveLength(7);
  expect(run.wire.faultAt).toBe(run.wire.steps.length);
});

test("the verdict follows the run, and not the scenario: a healthy answer that is cut by hand is a broken one", async () => {
  const id = await start("completed", { speed: "slow" });
  await expect.poll(async () => (await readRun(userId, id)).screens.trusting.text).not.toBe("");
  await cutRun(userId, id);
  const run = await settled(id);
  expect(await stored(run.row.id)).toMatchObject({ text: run.screens.trusting.text, reason: "no_terminal" });
  expect(run.verdicts.trusting.typical.words).toBe("called a broken answer finished.");
});

test("every Retry of a typical client writes an invoice, and none of Holdfast's does", async () => {
  const { id, row } = await play("invoice-unheard");
  const clicks = await Promise.allSettled([retryInRun(userId, id, "erasing"), retryInRun(userId, id, "erasing")]);
  expect(clicks.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  await ended((await followAttempt(runtime, { userId }, row.id, "retry")).id);
  expect((await settled(id)).verdicts.erasing).toMatchObject({
    typical: { words: "billed 3 times." },
    holdfast: { words: "billed once." },
  });
});

test("on Retry the ledger is what keeps Holdfast from billing twice, and the judged screen is kept", async () => {
  const { row, screens } = await play("invoice-answering");
  expect((await stored(row.id)).toolCalls).toMatchObject([{ reused: true }]);
  expect(screens.careful).toMatchObject({
    status: "finished",
    judged: { status: "error", text: expect.stringMatching(/\w/) },
  });
});

test("a run that was stored with two kinds of client still opens", async () => {
  const { id } = await play("connection-cut");
  await db()
    .$executeRaw`UPDATE "LabRun" SET record = (record::jsonb #- '{screens,careful}' #- '{findings,careful}' #- '{conversations,careful}')::json`;
  expect(Object.keys((await readRun(userId, id)).verdicts).sort()).toEqual(["erasing", "trusting"]);
});

test("a simulated crash ends its own attempt and no other", async () => {
  const neighbour = await start("split-characters", { speed: "slow" });
  expect((await play("server-crash")).row).toMatchObject({ status: "interrupted", reason: "server_lost" });
  expect((await settled(neighbour)).row.status).toBe("completed");
});

test.for(["responses", "chat", "anthropic"])("a fault lies over a real provider, for one request: %s", async (api) => {
  config().providers = [provider.model(api, { models: ["model"] }).provider];
  const before = provider.requests.length;
  provider.onRequest((exchange) => exchange.text("One", " two", " three", " four").finish());
  const run = await play("connection-cut", { model: "mock/model", position: 2 });
  expect(await stored(run.row.id)).toMatchObject({ model: "mock/model", text: "One two", status: "interrupted" });
  expect(run.findings).toMatchObject({ erasing: { lost: 7 }, trusting: { claimIs: "falsely_finished", shown: 7 } });
  await expect(retryInRun(userId, run.id, "erasing")).rejects.toMatchObject({ status: 409 });
  expect(provider.requests).toHaveLength(before + 1);

  expect((await play("completed", { model: "mock/model" })).verdicts.erasing.typical.grade).toBe("equal");
});

test("a real model's own early end is the truth, and its inline reasoning is nobody's mistake", async () => {
  config().providers = [provider.model("chat", { models: ["model"] }).provider];
  provider.onRequest((exchange) => exchange.text("<think>", "Hm.", "</think>\n\n", "One", " two").finish("limit"));
  const { truth, findings } = await play("completed", { model: "mock/model" });
  expect(truth).toBe("The provider itself ended the answer early.");
  expect(findings).toMatchObject({
    holdfast: { shown: 7, lost: 0, altered: null, claimIs: "true" },
    trusting: { shown: 7, lost: 0, altered: null, claimIs: "falsely_finished" },
  });
});

test("the verdict goes against Holdfast too, where a dialect gives it no way to see a gap", async () => {
  provider.onRequest((exchange) => exchange.text("It", " is", " not", " safe").finish());
  const { verdicts, findings } = await play("missing-delta", { model: "mock/model", position: 2 });
  expect(verdicts.erasing.holdfast).toEqual({ grade: "wrong", words: "changed what the model said." });
  expect(findings.holdfast.altered).toEqual({ said: "It is not safe", shown: "It is safe" });
});

test("only an admin reaches a real model, and never with a scenario that bills", async () => {
  const real = { model: "mock/model" };
  await expect(start("reset", real, { id: userId, role: "user" })).rejects.toMatchObject({ status: 403 });
  await expect(start("invoice-unheard", real)).rejects.toMatchObject({ code: "simulated_only" });
});

test("runs are private and unlisted, and Reset clears them and leaves chats alone", async () => {
  const { id } = await play("invoice-answering");
  for (const act of [readRun, cutRun]) await expect(act("another", id)).rejects.toMatchObject({ status: 404 });
  const chat = await db().conversation.create({ data: { userId } });
  expect((await listConversations(userId, "recent")).conversations).toMatchObject([{ id: chat.id }]);
  expect(await latestInvoices(userId)).toEqual([]);

  await resetLab(runtime, "another");
  expect(await db().invoice.count()).toBeGreaterThan(0);
  await start("stall");
  await resetLab(runtime, userId);
  expect([await db().invoice.count(), await db().attempt.count()]).toEqual([0, 0]);
  expect(await db().conversation.count({ where: { id: chat.id } })).toBe(1);
});

test("one setting takes the lab's routes away", async () => {
  const call = () => labRoute({ summary: "", access: "anyone" }, async () => ({}))(new Request("http://app/"), {});
  expect((await call()).status).toBe(200);
  config().settings.HOLDFAST_LAB = false;
  expect((await call()).status).toBe(404);
});
