import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export type ToolServer = {
  /** For holdfast.yaml: `charge` runs unasked, and `refund` waits for approval. */
  mcpServers: object[];
  close(): void;
};

/**
 * An MCP server that calls `execute` for every call it gets, and reports an error after the effect if that gives
 * "error". It never looks at an idempotency key.
 */
export async function startToolServer(execute: (order: string) => unknown): Promise<ToolServer> {
  const http = createServer({ keepAliveTimeout: 600_000 }, async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const server = new Server({ name: "shop", version: "1" }, { capabilities: { tools: {} } });
    const inputSchema = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: request.url?.slice(1), inputSchema }] }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
      const isError = (await execute(String(params.arguments?.order))) === "error";
      return { content: [{ type: "text", text: isError ? "Timed out." : "Done." }], isError };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.once("close", () => server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return {
    mcpServers: [
      { id: "charges", url: `${origin}/charge`, approval: "never" },
      { id: "refunds", url: `${origin}/refund`, approval: "writes" },
    ],
    close: () => http.close().closeAllConnections(),
  };
}
