import { z } from "zod";

/** The dialects. `lib/providers/dialects.ts` has the code for each. */
export const apis = ["responses", "chat", "anthropic"] as const;
export const apisInWords = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(apis);

const word = z.string().trim().min(1);
const headerName = z.string().regex(/^[\w-]+$/, "use letters, digits and - in a header's name");
export const headersSchema = z.record(headerName, word).optional().describe("More headers for every request.");
const seconds = z.number().positive().max(86_400);

/** People paste the address of the endpoint as often as that of the API. */
function apiRoot(address: string): string {
  const url = new URL(address);
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|responses|messages)$/, "");
  return `${url.origin}${path}${url.search}`;
}

const baseUrl = z
  .string()
  .trim()
  .pipe(z.url({ protocol: /^https?$/, error: "use a full address, such as http://127.0.0.1:11434/v1" }))
  .refine((address) => !/^\w+:\/\/[^/]*@/.test(address), "put credentials in apiKeyEnv, not in the address")
  .transform(apiRoot);

export const providerSchema = z
  .strictObject({
    id: z
      .string()
      .trim()
      .regex(/^[A-Za-z0-9][\w.-]{0,39}$/, "use up to 40 letters, digits, dots, - or _")
      .refine((id) => id !== "demo", '"demo" is the simulated model; choose another id')
      .describe('Its models are called "<id>/<name>".'),
    api: z.string().trim().toLowerCase().pipe(z.enum(apis)).describe(`The dialect that it speaks: ${apisInWords}.`),
    baseUrl: baseUrl.describe("The root of its API, which usually ends in /v1."),
    apiKeyEnv: z.string().trim().optional().describe("The environment variable that holds its key."),
    apiKeyHeader: headerName
      .optional()
      .describe("The header for the key. By default x-api-key for anthropic, api-key on Azure, else a bearer token."),
    apiVersion: word.optional().describe("Azure's api-version, added to every request."),
    headers: headersSchema,
    caFile: word.optional().describe("A PEM file with the private certificate authority to trust for it."),
    models: z.array(word).optional().describe("The only models on offer. By default the provider is asked."),
    contextWindow: z
      .union([z.int().min(256), z.record(z.string(), z.int().min(256))])
      .optional()
      .describe("In tokens, for all its models or by model name. By default as listed or catalogued, else 128,000."),
    maxOutputTokens: z.int().positive().optional().describe("The limit on one answer. Unset, only anthropic gets one."),
    limitField: z
      .enum(["max_tokens", "max_completion_tokens"])
      .optional()
      .describe("The name of that limit in the chat dialect. By default the second for OpenAI and Azure."),
    idleTimeoutSeconds: seconds.default(300).describe("How long the model may make no progress."),
    connectTimeoutSeconds: seconds.optional().describe("How long opening a connection may take. By default 10."),
    trustDone: z
      .boolean()
      .optional()
      .describe("Take [DONE] as success, for a chat server that sends no finish reason."),
    streamUsage: z.boolean().optional().describe("Set to false for a chat server that refuses stream_options."),
    prefill: z
      .boolean()
      .optional()
      .describe(
        "Continue by sending the saved text as the start of the answer. For llama.cpp and vLLM, with api: chat.",
      ),
    tools: z.boolean().optional().describe("Set to false for models that refuse tools."),
    images: z
      .union([z.boolean(), z.array(word)])
      .optional()
      .describe("Whether its models take images, or the names of those that do. By default all, until one refuses."),
    nativeSchema: z.boolean().optional().describe("Set to false to ask for a JSON Schema in the prompt alone."),
    extraBody: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("More fields for every request, such as temperature, reasoning or thinking."),
  })
  .refine(({ prefill, api }) => !prefill || api === "chat", { path: ["prefill"], error: "needs api: chat" });

/** A provider as configured, with its key read from the variable that `apiKeyEnv` names. */
export type ProviderConfig = z.infer<typeof providerSchema> & { apiKey?: string };
export type Api = ProviderConfig["api"];

/** The provider that offers a model. One with no list of models is taken to offer any name. */
export function providerOf(providers: ProviderConfig[], modelId: string): ProviderConfig | undefined {
  return providers.find(({ id, models }) =>
    models?.length ? models.some((name) => modelId === `${id}/${name}`) : modelId.startsWith(`${id}/`),
  );
}

/** The hosts whose defaults differ from those of the servers that imitate them. */
export function vendorOf({ baseUrl }: ProviderConfig): "openai" | "azure" | "anthropic" | undefined {
  const { hostname } = new URL(baseUrl);
  if (/(^|\.)api\.openai\.com$/.test(hostname)) return "openai";
  if (hostname === "api.anthropic.com") return "anthropic";
  return /\.azure\.(com|us|cn)$/.test(hostname) ? "azure" : undefined;
}
