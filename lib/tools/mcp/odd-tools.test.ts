import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { ask, ended, startRuntime } from "@/lib/testing/in-process";
import { providerForFile } from "@/lib/testing/round";
import { closeTools } from "../registry";
import { mcpServerSchema } from "./section";

const annotations = { readOnlyHint: true };
const tools = [
  { name: "berths", inputSchema: { type: "object" }, outputSchema: { type: "array" }, annotations },
  { name: "find", inputSchema: { oneOf: [{ required: ["id"] }, { required: ["name"] }] }, annotations },
  ...Array.from({ length: 128 }, (_, number) => ({
    name: `${"long_".repeat(14)}${number}`,
    inputSchema: { type: "object" },
  })),
];
const results = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "odd", version: "1" } },
  "tools/list": { tools },
  "tools/call": { content: [{ type: "text", text: "One is free." }], structuredContent: { free: ["B4"] } },
};
// The SDK's own server would not send these.
const server = `require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: ${JSON.stringify(results)}[method] }));
})`;

const provider = await providerForFile();
config().providers.push({ ...provider.model("chat").provider, models: ["model"] });
config().mcpServers = [mcpServerSchema.parse({ id: "odd", command: process.execPath, args: ["-e", server] })];
await startRuntime();
afterAll(closeTools);

test("odd tools are offered in a form that providers take, checked as they are, and those past 128 are named", async () => {
  const { id } = await ask("Which berths are free?");
  const first = await provider.next();
  const offered = first.body.tools.map((tool) => tool.function);
  expect(new Set(offered.map(({ name }) => name)).size).toBe(128);
  expect(
    offered.filter(({ name, parameters }) => name.length > 64 || parameters.oneOf || !parameters.properties),
  ).toEqual([]);
  first.call("berths", {}).call("find", {}).finish();
  (await provider.next()).text("B4.").finish();
  const { toolCalls, diagnostics } = await ended(id);
  expect(toolCalls).toMatchObject([{ result: 'One is free.\n{"free":["B4"]}' }, { state: "invalid" }]);
  expect([diagnostics.toolsOffered, diagnostics.omittedTools.length]).toEqual([128, 2]);
});
