import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { startBillingServer } from "@/lib/testing/billing-server";
import type { Client } from "@/lib/testing/client";
import { chatGpt } from "@/lib/testing/exported-chats";
import { pdf, png } from "@/lib/testing/files";
import type { Exchange, MockProvider } from "@/lib/testing/provider";

// What two people do in the release, all through its HTTP interface.

type Mocks = { provider: MockProvider; billing: Awaited<ReturnType<typeof startBillingServer>> };
type Reply = (exchange: Exchange) => void;

const says =
  (text: string): Reply =>
  (exchange) =>
    exchange.text(text).finish();
const charges =
  (args: object): Reply =>
  (exchange) =>
    exchange.text("Charging. ").call("charge", args).finish();

async function until(client: Client, path: string, holds: (answer) => boolean) {
  for (const deadline = Date.now() + 60_000; ; await sleep(25)) {
    const answer = await client.get(path);
    if (holds(answer)) return answer;
    assert(Date.now() < deadline, `${path} stayed at ${JSON.stringify(answer)}`);
  }
}

async function turnsOfNewChat(client: Client, title: string): Promise<string> {
  return `/api/conversations/${(await client.post("/api/conversations", { title })).id}/turns`;
}

/** Begins an attempt, approves its calls, and gives it once it has ended. There is a reply for each round. */
async function run({ provider }: Mocks, client: Client, path: string, body: object, ...replies: Reply[]) {
  provider.onRequest((exchange) => replies.shift()?.(exchange));
  const { id } = await client.post(path, body);
  for await (const { call, attempt } of client.events(id)) {
    const waiting = (attempt?.toolCalls ?? [call]).find((it) => it?.approval === "pending");
    if (waiting) await client.post(`/api/tool-calls/${waiting.id}/approve`);
  }
  return client.get(`/api/attempts/${id}`);
}

export async function writeHistory(mocks: Mocks, admin: Client, member: Client) {
  await admin.post("/api/admin/instructions", { text: "Use metric units." });
  await admin.post("/api/instructions", { text: "I sail a small boat." });
  await branches(mocks, admin);
  await endings(mocks, admin);
  await toolCalls(mocks, admin);
  const chatWithFiles = await files(mocks, admin);

  const nodes = [
    ["q", null, "user", "Чай или кофе?"],
    ["a", "q", "assistant", "Чай."],
    ["b", "q", "assistant", "Ко", { status: "in_progress" }],
  ];
  await admin.post("/api/import", [chatGpt("Imported", nodes)]);
  await member.post("/api/import", await admin.get(`${chatWithFiles}/export`));
  await run(mocks, member, await turnsOfNewChat(member, "Member's own"), { text: "Hello" }, says("Hello to you."));

  const lab = await admin.post("/api/lab/runs", { scenario: "browser-offline", speed: "fast" });
  await until(admin, `/api/lab/runs/${lab.id}`, ({ playing, verdicts }) => !playing && verdicts);
  return { labRun: lab.id, live: await leaveLive(mocks, admin) };
}

async function branches(mocks: Mocks, client: Client): Promise<void> {
  const turns = await turnsOfNewChat(client, "Branches");
  const cut = await run(mocks, client, turns, { text: "Tell me of tides 🌊" }, (exchange) =>
    exchange.reasoning("The moon.").text("Tides\tcome 'twice' \\ a").end(),
  );
  await run(mocks, client, `/api/attempts/${cut.id}/continue`, {}, says(" day.\n\n潮"));
  const paris = await run(mocks, client, turns, { text: "And in Paris?" }, says("None."));
  await run(mocks, client, `/api/attempts/${paris.id}/retry`, {}, says("Hardly any."));
  await run(mocks, client, turns, { text: "And in Tokyo?", editOf: paris.turnId }, says("Two metres."));
  await client.post(turns.replace("turns", "branch"), { turnId: paris.turnId });
  await client.post(turns.replace("turns", "share"));
  await client.post(turns.replace("/turns", ""), { pinned: true });
}

async function endings(mocks: Mocks, client: Client): Promise<void> {
  const turns = await turnsOfNewChat(client, "Endings");
  const ask = (text: string, reply: Reply, more = {}) => run(mocks, client, turns, { text, ...more }, reply);
  await ask("Too long", (exchange) => exchange.text("It goes on and").finish("limit"));
  await ask("Fail", (exchange) => exchange.reply(401, { error: { message: "Wrong key." } }));
  await ask("Refuse", (exchange) => exchange.refusal("I cannot.").finish());
  await ask("Say nothing", (exchange) => exchange.finish());
  const schema = { type: "object", properties: { knots: { type: "number" } }, required: ["knots"] };
  await ask("Valid", says('{"knots": 12.5}'), { schema });
  await ask("Draft", says('{"knots": "fast"}'), { schema });

  mocks.provider.onRequest((exchange) => exchange.text("Until stopped"));
  const { id } = await client.post(turns, { text: "Stop" });
  await until(client, `/api/attempts/${id}`, ({ text }) => text !== "");
  await client.post(`/api/attempts/${id}/stop`);
  await client.post(turns.replace("/turns", ""), { archived: true });
}

async function toolCalls(mocks: Mocks, client: Client): Promise<void> {
  const paid = charges({ customer: "Paid" });
  const first = await run(mocks, client, await turnsOfNewChat(client, "Paid"), { text: "Charge" }, paid, says("Done."));
  await run(mocks, client, `/api/attempts/${first.id}/retry`, {}, paid, says("Done before."));

  const turns = await turnsOfNewChat(client, "Unpaid");
  await run(mocks, client, turns, { text: "Decline" }, charges({ customer: "Failed", note: "declined" }), says("No."));
  mocks.billing.hold("Unknown");
  await run(mocks, client, turns, { text: "Hang" }, charges({ customer: "Unknown" }), says("Perhaps."));
}

async function files(mocks: Mocks, client: Client): Promise<string> {
  const preset = await client.post("/api/presets", { name: "Terse", prompt: "Be brief.", shared: true });
  const contents = { "dot.png": png, "chart.pdf": pdf(["Depth 4 m"]), "log é.txt": Buffer.from("Wind:\r\nNW 4\n") };
  const attachments = [];
  for (const [name, body] of Object.entries(contents)) {
    const response = await client.fetch(`/api/attachments?name=${encodeURIComponent(name)}`, { body });
    attachments.push((await response.json()).id);
  }
  const turns = await turnsOfNewChat(client, "Files");
  await run(mocks, client, turns, { text: "Read these", attachments, presetId: preset.id }, says("Read."));
  return turns.replace("/turns", "");
}

/** On a model of their own, so that their endings change no other model's usage. */
async function leaveLive({ provider }: Mocks, client: Client) {
  const begin = async (title: string, reply: Reply, holds: (attempt) => boolean): Promise<string> => {
    provider.onRequest(reply);
    const { id } = await client.post(await turnsOfNewChat(client, title), { text: title, model: "mock/live" });
    return (await until(client, `/api/attempts/${id}`, holds)).id;
  };
  return {
    waiting: await begin("Waiting", charges({ customer: "Waiting" }), ({ status }) => status === "awaiting_approval"),
    streaming: await begin(
      "Streaming",
      (exchange) => exchange.text("Seen so far"),
      ({ text }) => text !== "",
    ),
  };
}
