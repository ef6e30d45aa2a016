import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolRequest,
  type Tool as ListedTool,
  ListToolsResultSchema,
  McpError,
  ToolListChangedNotificationSchema,
  ToolSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { logger } from "@/lib/telemetry/logger";
import type { ToolReply } from "../tool";
import { callTool } from "./call";
import type { McpServerConfig } from "./section";

export type Connection = {
  client: Client;
  listed: ListedTool[];
  dropIfStale: () => Promise<void>;
  /** Resolves with the server's own reply, and rejects when there was none. */
  call: (params: CallToolRequest["params"], signal?: AbortSignal) => Promise<ToolReply>;
};

const maxToolPages = 50;

/** Held to the SDK's own schema, one odd tool would hide all of its server's. No output schema is ever used here. */
const listSchema = ListToolsResultSchema.extend({
  tools: z.array(
    ToolSchema.omit({ outputSchema: true }).extend({
      inputSchema: z
        .looseObject({})
        .default({})
        .transform((schema) => ({ ...schema, type: "object" as const })),
    }),
  ),
});

export async function connect(settings: McpServerConfig, closed: AbortSignal, onLost: () => void): Promise<Connection> {
  closed.throwIfAborted();
  const client = new Client({ name: "holdfast", version: "1" });
  const giveUp = (): Promise<void> => client.close();
  closed.addEventListener("abort", giveUp);
  try {
    await client.connect(transport(settings));
    const connection: Connection = {
      client,
      listed: await listTools(client, settings),
      // HTTP has no close to listen for: a server that has gone, or has restarted and forgotten us, fails a ping.
      dropIfStale: async () => {
        if (!settings.url) return;
        await client.ping({ timeout: 3000 }).catch((error) => (error instanceof McpError ? undefined : giveUp()));
      },
      call: (params, signal) => callTool(client, params, signal),
    };
    client.onclose = onLost;
    client.setNotificationHandler(ToolListChangedNotificationSchema, async () => {
      connection.listed = await listTools(client, settings);
    });
    return connection;
  } catch (error) {
    await giveUp();
    throw error;
  } finally {
    closed.removeEventListener("abort", giveUp);
  }
}

function transport({ url, apiKeyEnv, headers: more, command = "", args, env, passEnv }: McpServerConfig): Transport {
  if (url) {
    const headers = new Headers(more);
    if (apiKeyEnv) headers.set("authorization", `Bearer ${process.env[apiKeyEnv]}`);
    return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  }
  // The SDK adds only HOME, LOGNAME, PATH, SHELL, TERM and USER. A server's stderr may quote arguments, so it is no log.
  const passed = Object.fromEntries(passEnv.map((name) => [name, process.env[name] ?? ""]));
  return new StdioClientTransport({ command, args, env: { ...passed, ...env }, stderr: "ignore" });
}

async function listTools(client: Client, { id, tools: chosen }: McpServerConfig): Promise<ListedTool[]> {
  const tools: ListedTool[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < maxToolPages && (page === 0 || cursor); page++) {
    const result = await client.request({ method: "tools/list", params: { cursor } }, listSchema);
    tools.push(...result.tools);
    cursor = result.nextCursor;
  }
  const usable = tools.filter((tool) => tool.execution?.taskSupport !== "required");
  const missing = chosen?.filter((name) => !usable.some((tool) => tool.name === name)) ?? [];
  if (missing.length > 0)
    logger().warn({ toolServer: id, missing }, "a tool server lacks tools that its settings name");
  return usable.filter(({ name }) => chosen?.includes(name) ?? true);
}
