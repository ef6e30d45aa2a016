import { config } from "@/lib/config";
import { route } from "@/lib/http/route";
import { toolListSchema } from "@/lib/instructions/schemas";
import { toolsFor } from "@/lib/tools/registry";

export const GET = route({ summary: "List the tools that you may use", answer: toolListSchema }, async ({ user }) => {
  const { tools } = await toolsFor({ simulated: config().providers.length === 0 }, user.id);
  return { tools: tools.map(({ id, description }) => ({ id, description })) };
});
