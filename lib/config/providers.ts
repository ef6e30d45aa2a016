import { z } from "zod";

export const providerSchema = z.strictObject({
  id: z.string(),
  api: z.enum(["responses", "chat", "anthropic"]),
  baseUrl: z.url(),
  apiKeyEnv: z.string().optional(),
  models: z.array(z.string()).optional(),
  idleTimeoutSeconds: z.number().positive().default(300),
  maxOutputTokens: z.int().positive().optional(),
});

/** A provider as configured, with its key read from the variable that `apiKeyEnv` names. */
export type ProviderConfig = z.infer<typeof providerSchema> & { apiKey?: string };
