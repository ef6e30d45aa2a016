import { z } from "zod";
import { isObject } from "@/lib/json/parse";
import type { Image, ToolOffer } from "@/lib/providers/types";

// What the two kinds of request have in common, and the one form that both are read into.

export type Item =
  | { role: "system"; text: string }
  | { role: "user"; text: string; images: Image[] }
  | { role: "assistant"; text: string; calls: { id: string; name: string; arguments: string }[] }
  | { role: "tool"; callId: string; text: string }
  | { role: "reference"; id: string };

type Format = { type: "json_object" } | ({ type: "json_schema" } & z.infer<typeof jsonSchema>);

/** Each is named as in Chat Completions. */
export type Options = z.infer<z.ZodObject<typeof sampling>> & {
  reasoning_effort?: string;
  reasoning_summary?: string;
  verbosity?: string;
  response_format?: Format;
  tool_choice?: "auto" | "none" | "required" | { name: string };
};

export type Ask = {
  api: "chat" | "responses";
  model: string;
  items: Item[];
  tools: ToolOffer[];
  maxTokens?: number;
  options: Options;
  stream: boolean;
  background: boolean;
  withUsage: boolean;
};

/** An object that refuses by name any field that it does not list. */
export function only<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `${issue.keys.join(", ")} cannot be passed on. Leave it out.` : undefined,
  });
}

/** A null counts as left out, as it does at OpenAI. The caller's own JSON Schemas keep theirs. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    given.map(([name, field]) => [name, /^(parameters|schema)$/.test(name) ? field : withoutNulls(field)]),
  );
}

/** These change nothing in the answer, so they are taken and not passed on. */
export function unused<const Name extends string>(...names: Name[]): Record<Name, z.ZodOptional<z.ZodUnknown>> {
  return Object.fromEntries(names.map((name) => [name, z.unknown().optional()])) as ReturnType<typeof unused<Name>>;
}

/** Zero is what a client sends when it means nothing by it. */
const penalty = z
  .number()
  .transform((value) => value || undefined)
  .optional();

export const sampling = {
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  top_k: z.int().optional(),
  seed: z.int().optional(),
  stop: z
    .preprocess(
      (stop) => [stop].flat(),
      z.array(z.string()).transform((list) => (list.length > 0 ? list : undefined)),
    )
    .optional(),
  frequency_penalty: penalty,
  presence_penalty: penalty,
  logit_bias: z.record(z.string(), z.number()).optional(),
  parallel_tool_calls: z.boolean().optional(),
};

export const common = {
  model: z.string().max(300),
  stream: z.boolean().default(false),
  ...unused(
    "user",
    "safety_identifier",
    "metadata",
    "store",
    "service_tier",
    "prompt_cache_key",
    "prompt_cache_retention",
  ),
};

const schema = z.record(z.string(), z.unknown());

export const jsonSchema = only({
  name: z.string(),
  description: z.string().optional(),
  schema,
  strict: z.boolean().optional(),
});

export const functionTool = only({
  name: z.string(),
  description: z.string().default(""),
  parameters: schema.default({ type: "object", properties: {} }),
  strict: z.boolean().optional(),
});

export function toOffer({ name, description, parameters, strict }: z.infer<typeof functionTool>): ToolOffer {
  return { name, description, parameters, ...(strict && { strict }) };
}

export const toolChoice = z.enum(["auto", "none", "required"]);

/** A server that fetched any address for its callers would reach places that they cannot. */
export const image = z.string().transform((url, context): Image => {
  const [prefix, mediaType] = /^data:(image\/[\w.+-]+);base64,/i.exec(url) ?? [];
  if (prefix && mediaType) return { mediaType, data: Buffer.from(url.slice(prefix.length), "base64") };
  context.addIssue("Send an image as a base64 data URL. No address is fetched.");
  return z.NEVER;
});

export const refusalPart = z
  .object({ type: z.literal("refusal"), refusal: z.string() })
  .transform(({ refusal }) => refusal);

/** Content is a string or a list of parts, each of which `part` reads as text or as an image. */
export function content(
  textType: string,
  part: z.ZodType<string | Image>,
): z.ZodType<{ text: string; images: Image[] }> {
  return z
    .preprocess((given) => (typeof given === "string" ? [{ type: textType, text: given }] : given), z.array(part))
    .transform((parts) => ({
      text: parts.filter((each) => typeof each === "string").join("\n"),
      images: parts.filter((each) => typeof each !== "string"),
    }));
}
