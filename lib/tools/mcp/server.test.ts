import { createRequire } from "node:module";
import { afterAll, expect, test } from "vitest";
import { decideCall } from "@/lib/attempts/approval";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { startBillingServer } from "@/lib/testing/billing-server";
import { ask, ended, runtime, startRuntime, storedAs, userId } from "@/lib/testing/in-process";
import { startProvider } from "@/lib/testing/provider";
import { closeTools, toolsFor } from "../registry";
import { mcpServerSchema } from "./section";
import { McpServer } from "./server";

const reference = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
const provider = await startProvider();
let billing = await startBillingServer();
process.env.SECRET_OF_OURS = "canary";
config().providers.push({ ...provider.model("chat").provider, models: ["model"] });
config().mcpServers = [
  { id: "reference", command: process.execPath, args: [reference, "stdio"], env: { GIVEN: "yes" } },
  { id: "billing", url: billing.url, timeoutSeconds: 1 },
  { id: "missing", command: "no-such-program" },
].map((server) => mcpServerSchema.parse(server));
await startRuntime();
afterAll(() => Promise.all([closeTools(), provider.close(), billing.close()]));

const toolbox = () => toolsFor(provider.model(), userId);
const context = { idempotencyKey: "key", userId, conversationId: "c", signal: new AbortController().signal };
const run = async (name, args) => (await toolbox()).tools.find((tool) => tool.name === name).run(args, context);

test("the protocol's reference server answers over stdio, beside a server that is unavailable", async () => {
  await expect.poll(async () => (await toolbox()).unavailable).toEqual(["missing"]);
  const { id } = await ask("echo");
  const first = await provider.next();
  expect(first.body.tools.map((tool) => tool.function.name)).not.toContain("create_invoice");
  first.call("echo", { message: "hello" }).finish();
  (await provider.next()).text("done").finish();
  expect(await ended(id)).toMatchObject({
    status: "completed",
    toolCalls: [{ state: "succeeded", sideEffects: false, result: "Echo: hello" }],
    diagnostics: { unavailableToolServers: ["missing"] },
  });
});

test("a server offers only the tools that its settings name, and is sent their headers", async () => {
  const settings = { id: "few", url: billing.url, tools: ["set_plan", "no_such"], headers: { "X-Team": "finance" } };
  const server = new McpServer(mcpServerSchema.parse(settings));
  const tools = await server.tools();
  expect(tools.map(({ name }) => name)).toEqual(["set_plan"]);
  await tools[0].run({ customer: "Chosen" }, context);
  expect(billing.runsFor("Chosen")).toMatchObject([{ team: "finance" }]);
  await server.close();
});

test("a stdio server gets only the environment configured for it", async () => {
  const env = JSON.parse((await run("get-env", {})).text);
  expect(env.GIVEN).toBe("yes");
  expect(env).not.toHaveProperty("SECRET_OF_OURS");
});

test("a write needs approval; past its timeout it is unknown, and asking again needs the person", async () => {
  const release = billing.hold("slow");
  const { id } = await ask("charge");
  (await provider.next()).call("charge", { customer: "slow" }).finish();
  const { toolCalls } = await storedAs(id, { status: "awaiting_approval", actions: ["approve", "deny", "stop"] });
  expect(billing.runsFor("slow")).toEqual([]);
  await decideCall(runtime, userId, toolCalls[0].id, "approve");
  const told = await provider.next();
  expect(told.body.messages.at(-1).content).toContain("outcome is unknown");
  told.call("charge", { customer: "slow" }).finish();
  const again = await storedAs(id, {
    status: "awaiting_approval",
    toolCalls: [{ state: "unknown" }, { earlier: [{ state: "unknown" }] }],
  });

  // The first result arrives before the person approves, so the approved call has nothing left to do.
  release();
  await expect.poll(async () => db().toolCall.count({ where: { attemptId: id, state: "succeeded" } })).toBe(1);
  await decideCall(runtime, userId, again.toolCalls[1].id, "approve");
  (await provider.next()).text("done").finish();
  expect((await ended(id)).toolCalls[1]).toMatchObject({ state: "succeeded", reused: true });
  expect(billing.runsFor("slow")).toHaveLength(1);
});

test("a server that has gone fails a call without sending it, and is used again when it is back", async () => {
  billing.close();
  expect(await run("charge", { customer: "a" })).toMatchObject({
    outcome: "refused",
    text: expect.stringContaining("not sent"),
  });
  expect((await toolbox()).unavailable).toContain("billing");
  billing = await startBillingServer(billing.port);
  expect(await run("charge", { customer: "a" })).toEqual({ outcome: "success", text: "charged a" });
});
