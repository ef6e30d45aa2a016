import { features } from ".";

/** To remove a feature, delete its line here and its folders. docs/recipes.md lists them. */
const installed = [
  import("@/lib/usage/feature"),
  import("@/lib/telemetry/feature"),
  import("@/lib/chats/titles"),
  import("@/lib/usage/budgets/feature"),
  import("@/lib/tools/mcp/feature"),
  import("@/lib/v1/feature"),
  import("@/lib/demo/feature"),
  import("@/lib/lab/feature"),
];

export async function installFeatures(): Promise<void> {
  const modules = await Promise.all(installed);
  features().splice(0, Infinity, ...modules.map(({ feature }) => feature));
}
