import type { CallToolResult, Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import type { McpServerConfig } from "@/lib/config/tools";
import { compileSchema } from "../json-schema";
import type { Tool } from "../tool";
import type { Connection } from "./connection";

export function toTool(server: McpServerConfig, listed: ListedTool, connect: () => Promise<Connection | null>): Tool {
  const sideEffects = listed.annotations?.readOnlyHint !== true;
  const { $schema: _dialect, ...parameters } = listed.inputSchema;
  return {
    id: `${server.id}/${listed.name}`,
    // MCP allows dots and 128 characters. Providers do not.
    name: listed.name.replace(/[^\w-]/g, "_").slice(0, 64),
    description: listed.description ?? "",
    parameters,
    sideEffects,
    needsApproval: server.approval === "always" || (server.approval === "writes" && sideEffects),
    timeoutMs: server.timeoutSeconds * 1000,
    check: (args) => {
      try {
        return compileSchema(listed.inputSchema)(args);
      } catch (error) {
        return [`The tool's own schema cannot be used: ${(error as Error).message}`];
      }
    },
    run: async (args, { idempotencyKey, userId, conversationId, signal }) => {
      const connection = await connect();
      if (!connection) return { text: `The server "${server.id}" is away. The call was not sent.`, isError: true };
      if (signal.aborted) return { text: "The call was given up before it was sent.", isError: true };
      const _meta = {
        "holdfast/idempotencyKey": idempotencyKey,
        "holdfast/userId": userId,
        "holdfast/conversationId": conversationId,
      };
      const params = { name: listed.name, arguments: args as Record<string, unknown>, _meta };
      // Cancelling a write would not undo it. It would only throw away the reply that says whether it happened.
      const result = await connection.call(params, sideEffects ? undefined : signal);
      return { text: resultText(result), isError: result.isError === true };
    },
  };
}

function resultText({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0) return JSON.stringify(structuredContent ?? null);
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return part.uri;
    return part.type === "resource" && "text" in part.resource ? part.resource.text : `[${part.type} left out]`;
  });
  return parts.join("\n");
}
