import { z } from "zod";
import { features } from "@/lib/features";
import { modelSettingsSchema } from "./models";
import { pricingSchema } from "./pricing";
import { providerSchema } from "./providers";
import { toolsSchema } from "./tools";

/** The core's sections of holdfast.yaml. A line here puts a new one into `config()` and into docs/settings.md. */
const coreSections = z.strictObject({
  providers: z.array(providerSchema).default([]).describe("Model servers."),
  models: z.array(modelSettingsSchema).default([]).describe("What is known of single models."),
  tools: toolsSchema.describe("How tools are used."),
  pricing: pricingSchema.describe("What tokens cost."),
});

export type Sections = z.infer<typeof coreSections>;

export function sectionsSchema(): z.ZodType<Sections> {
  const added = features().flatMap(({ section }) => (section ? [[section.name, section.schema]] : []));
  return coreSections.extend(Object.fromEntries(added) as Record<never, never>);
}
