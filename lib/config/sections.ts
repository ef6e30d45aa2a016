import { z } from "zod";
import { budgetSchema } from "./budgets";
import { pricingSchema } from "./pricing";
import { providerSchema } from "./providers";
import { mcpServerSchema, toolsSchema } from "./tools";

/** The sections of holdfast.yaml. A line here puts a new one into `config()` and into docs/settings.md. */
export const sectionsSchema = z.strictObject({
  providers: z.array(providerSchema).default([]).describe("Model servers."),
  mcpServers: z.array(mcpServerSchema).default([]).describe("MCP servers, whose tools the models may call."),
  tools: toolsSchema.describe("How tools are used."),
  pricing: pricingSchema.describe("What tokens cost."),
  budgets: z.array(budgetSchema).default([]).describe("Limits on each person's usage."),
});

export type Sections = z.infer<typeof sectionsSchema>;
