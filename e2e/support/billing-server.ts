import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

type Run = { customer: string; meta: Record<string, unknown> };

/** An MCP server over HTTP whose `charge` counts every execution and deduplicates nothing. */
export async function startBillingServer(port = 0) {
  const runs: Run[] = [];
  const holds = new Map<string, Promise<void>>();

  const server = createServer(async (request, response) => {
    const mcp = new McpServer({ name: "billing", version: "1" });
    const inputSchema = { customer: z.string(), note: z.string().optional() };
    mcp.registerTool("charge", { inputSchema }, async ({ customer, note }, { _meta }) => {
      runs.push({ customer, meta: _meta ?? {} });
      await holds.get(customer);
      return { content: [{ type: "text", text: note ?? `charged ${customer}` }], isError: note === "declined" };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await mcp.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  port = (server.address() as AddressInfo).port;

  return {
    port,
    url: `http://127.0.0.1:${port}/mcp`,
    runsFor: (customer: string) => runs.filter((run) => run.customer === customer),
    /** This customer's charges have their effect, but give no reply until the result is called. */
    hold(customer: string): () => void {
      let release = (): void => {};
      holds.set(customer, new Promise((resolve) => (release = resolve)));
      return release;
    },
    close: () => server.close().closeAllConnections(),
  };
}
