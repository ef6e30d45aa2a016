import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import { schemaProblems } from "@/lib/json/schema";
import { cleanText, truncate } from "@/lib/protocol/text";
import type { Tool } from "../tool";
import type { Connection } from "./connection";
import type { McpServerConfig } from "./section";

export function toTool(server: McpServerConfig, listed: ListedTool, connect: () => Promise<Connection | null>): Tool {
  const sideEffects = listed.annotations?.readOnlyHint !== true;
  const { $schema: _dialect, ...parameters } = listed.inputSchema;
  const title = listed.title ?? listed.annotations?.title;
  return {
    id: `${server.id}/${listed.name}`,
    // MCP allows dots and 128 characters. Providers do not.
    name: listed.name.replace(/[^\w-]/g, "_").slice(0, 64),
    title: title && cleanText(truncate(title, 200)),
    description: listed.description ?? "",
    parameters,
    sideEffects,
    idempotent: listed.annotations?.idempotentHint === true,
    needsApproval: server.approval === "always" || (server.approval === "writes" && sideEffects),
    timeoutMs: server.timeoutSeconds * 1000,
    check: (args, userId) => schemaProblems(userId, listed.inputSchema, JSON.stringify(args)),
    run: async (args, { idempotencyKey, userId, conversationId, signal }) => {
      const connection = await connect();
      if (!connection)
        return { outcome: "refused", text: `The server "${server.id}" is unavailable. The call was not sent.` };
      if (signal.aborted) return { outcome: "refused", text: "The call was given up before it was sent." };
      const _meta = {
        "holdfast/idempotencyKey": idempotencyKey,
        "holdfast/userId": userId,
        "holdfast/conversationId": conversationId,
      };
      const params = { name: listed.name, arguments: args as Record<string, unknown>, _meta };
      // Cancelling a write would not undo it. It would only throw away the reply that says whether it happened.
      return connection.call(params, sideEffects ? undefined : signal);
    },
  };
}
