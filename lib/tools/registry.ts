import { once } from "@/lib/config/once";
import { features } from "@/lib/features";
import type { Model } from "@/lib/providers/types";
import { toolServersFor } from "@/lib/team/access";
import type { Tool, ToolServer } from "./tool";

/** Offered to every model. Add your own here. */
const ownTools: Tool[] = [];

export const toolServers = once("toolServers", (): ToolServer[] =>
  features().flatMap((feature) => feature.toolServers?.() ?? []),
);

export type Toolbox = { tools: Tool[]; unavailable: string[] };

/** The tools on offer for one attempt. A server that is unavailable is named, and the attempt goes on without it. */
export async function toolsFor(model: Pick<Model, "simulated">, userId: string): Promise<Toolbox> {
  const tools = [...ownTools, ...features().flatMap((feature) => feature.tools?.(model) ?? [])];
  const unavailable: string[] = [];
  const servers = await toolServersFor(userId, toolServers());
  const offers = await Promise.all(servers.map(async (server) => [server.id, await server.tools()] as const));
  for (const [id, offered] of offers) {
    if (!offered) unavailable.push(id);
    tools.push(...(offered ?? []));
  }
  return { tools: withDistinctNames(tools), unavailable };
}

/** A tool whose name an earlier one has is offered under its server's name and its own. */
export function withDistinctNames(tools: Tool[]): Tool[] {
  const taken = new Set<string>();
  return tools.map((tool) => {
    const prefixed = `${tool.id.split("/")[0]}_${tool.name}`.slice(0, 64);
    let name = taken.has(tool.name) ? prefixed : tool.name;
    // Long names can differ only past the length that providers take.
    for (let number = 2; taken.has(name); number++) name = `${prefixed.slice(0, 58)}_${number}`;
    taken.add(name);
    return { ...tool, name };
  });
}

/** Connects in the background, so that the first answer does not wait for it. */
export function openTools(): void {
  for (const server of toolServers()) void server.tools();
}

export async function closeTools(): Promise<void> {
  await Promise.all(toolServers().map((server) => server.close()));
}
