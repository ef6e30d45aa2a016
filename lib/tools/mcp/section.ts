import { z } from "zod";
import { headersSchema } from "@/lib/config/providers";
import { section } from "@/lib/config/section";

const server = {
  id: z.string().regex(/^[A-Za-z][\w-]{0,23}$/, "use up to 24 letters, digits, - or _, starting with a letter"),
  approval: z.enum(["writes", "always", "never"]).default("writes").describe("Which calls wait for the person."),
  timeoutSeconds: z.number().positive().max(3600).default(60).describe("How long one call may take."),
  tools: z.array(z.string()).optional().describe("The only tools on offer, by the server's names. By default all."),
};

export const mcpServerSchema = z
  .strictObject({
    ...server,
    command: z.string().optional().describe("The program to run, for a stdio server."),
    args: z.array(z.string()).default([]).describe("Its arguments."),
    env: z.record(z.string(), z.string()).default({}).describe("Its environment variables."),
    passEnv: z.array(z.string()).default([]).describe("Variables of Holdfast's own environment that it also gets."),
    url: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("The address of a streamable HTTP server."),
    apiKeyEnv: z.string().optional().describe("The variable that holds its bearer token."),
    headers: headersSchema,
  })
  .refine(({ command, url }) => !command !== !url, "give either command or url");

export type McpServerConfig = z.infer<typeof mcpServerSchema>;

export const mcpServers = section(
  "mcpServers",
  z.array(mcpServerSchema).default([]).describe("MCP servers, whose tools the models may call."),
);
