import { z } from "zod";
import { providerSchema } from "./providers";
import { mcpServerSchema, toolsSchema } from "./tools";

/** The sections of holdfast.yaml. A line here puts a new one into `config()` and into docs/settings.md. */
export const sectionsSchema = z.strictObject({
  providers: z.array(providerSchema).default([]).describe("Model servers."),
  mcpServers: z.array(mcpServerSchema).default([]).describe("MCP servers, whose tools the models may call."),
  tools: toolsSchema.describe("How tools are used."),
});

export type Sections = z.infer<typeof sectionsSchema>;
