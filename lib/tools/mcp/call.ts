import { isDeepStrictEqual } from "node:util";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  type CallToolRequest,
  type CallToolResult,
  CallToolResultSchema,
  ErrorCode,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { tryParseJson } from "@/lib/json/parse";
import type { ToolReply } from "../tool";

/** How long a result is still waited for, and recorded, after the attempt has given up on it. */
const lateResultMs = 3_600_000;
/** A server sends these before it has called the tool. */
const refusedStatuses: unknown[] = [401, 403, 429];
const noReplyCodes: number[] = [ErrorCode.ConnectionClosed, ErrorCode.RequestTimeout];

/**
 * No MCP error proves that nothing happened. A server's SDK reports any exception in the tool as `isError`, and
 * raises "invalid params" for a result that misses its output schema.
 */
export async function callTool(
  client: Client,
  params: CallToolRequest["params"],
  signal?: AbortSignal,
): Promise<ToolReply> {
  try {
    // Not `client.callTool`, which throws away a result that misses the tool's output schema.
    const options = { signal, timeout: lateResultMs };
    const result = await client.request({ method: "tools/call", params }, CallToolResultSchema, options);
    return { outcome: result.isError ? "error" : "success", text: resultText(result) };
  } catch (error) {
    if (error instanceof StreamableHTTPError && refusedStatuses.includes(error.code)) {
      return { outcome: "refused", text: `The tool's server refused the call with HTTP ${error.code}. Nothing ran.` };
    }
    if (error instanceof McpError && !noReplyCodes.includes(error.code))
      return { outcome: "error", text: error.message };
    throw error;
  }
}

function resultText({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0) return JSON.stringify(structuredContent ?? null);
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return part.uri;
    return part.type === "resource" && "text" in part.resource ? part.resource.text : `[${part.type} left out]`;
  });
  // Servers should repeat it as text. Some give only a summary there.
  const isRepeated = parts.some((part) => isDeepStrictEqual(tryParseJson(part), structuredContent));
  return [...parts, ...(structuredContent && !isRepeated ? [JSON.stringify(structuredContent)] : [])].join("\n");
}
