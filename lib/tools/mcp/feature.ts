import type { Feature } from "@/lib/features";
import { mcpServers } from "./section";
import { McpServer } from "./server";

export const feature: Feature = {
  section: mcpServers,
  toolServers: () => mcpServers.read().map((settings) => new McpServer(settings)),
};
