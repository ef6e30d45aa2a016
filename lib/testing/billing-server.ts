import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

type Run = { customer: string; account?: number; meta: Record<string, unknown>; team?: string };

/**
 * An MCP server over HTTP whose tools count every execution and deduplicate nothing. With the note "then throw" a tool
 * has its effect and throws; with "HTTP 429" or the like, the request is answered so before it reaches the tool.
 */
export async function startBillingServer(port = 0) {
  const runs: Run[] = [];
  const holds = new Map<string, Promise<void>>();

  const server = createServer(async (request, response) => {
    const body = request.method === "POST" ? await json(request) : undefined;
    const status = /^HTTP (\d+)$/.exec(body?.params?.arguments?.note)?.[1];
    if (status) return void response.writeHead(Number(status)).end();

    const mcp = new McpServer({ name: "billing", version: "1" });
    const inputSchema = { customer: z.string(), note: z.string().optional(), account: z.number().optional() };
    const run = async ({ customer, note, account }, { _meta }) => {
      runs.push({ customer, account, meta: _meta ?? {}, team: request.headers["x-team"] });
      await holds.get(customer);
      if (note === "then throw") throw new Error("The bank timed out.");
      return { content: [{ type: "text", text: note ?? `charged ${customer}` }] };
    };
    mcp.registerTool("charge", { inputSchema }, run);
    mcp.registerTool("set_plan", { inputSchema, annotations: { idempotentHint: true } }, run);
    mcp.registerTool("pay_out", { inputSchema, outputSchema: { receipt: z.string() } }, run);
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await mcp.connect(transport);
    await transport.handleRequest(request, response, body);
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
