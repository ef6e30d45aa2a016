import { z } from "zod";
import {
  type Ask,
  common,
  content,
  functionTool,
  type Item,
  image,
  jsonSchema,
  only,
  refusalPart,
  sampling,
  toOffer,
  toolChoice,
  unused,
  withoutNulls,
} from "./ask";

const textPart = z.object({ type: z.literal("text"), text: z.string() }).transform(({ text }) => text);
const imagePart = z
  .object({ type: z.literal("image_url"), image_url: z.object({ url: image }) })
  .transform(({ image_url }) => image_url.url);

const text = content("text", z.discriminatedUnion("type", [textPart, refusalPart])).transform((parts) => parts.text);

const call = z
  .object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) })
  .transform(({ id, function: named }) => ({ id, name: named.name, arguments: named.arguments }));

const message = z.discriminatedUnion("role", [
  only({ role: z.enum(["system", "developer"]), content: text }).transform(
    ({ content }): Item => ({ role: "system", text: content }),
  ),
  only({
    role: z.literal("user"),
    content: content("text", z.discriminatedUnion("type", [textPart, imagePart])),
  }).transform(({ role, content }): Item => ({ role, ...content })),
  only({
    role: z.literal("assistant"),
    content: text.default(""),
    refusal: z.string().default(""),
    tool_calls: z.array(call).default([]),
    // Clients send an answer back as they received it.
    ...unused("annotations", "reasoning_content", "parsed"),
  }).transform(
    ({ role, content, refusal, tool_calls }): Item => ({ role, text: content + refusal, calls: tool_calls }),
  ),
  only({ role: z.literal("tool"), tool_call_id: z.string(), content: text, ...unused("name") }).transform(
    ({ role, tool_call_id, content }): Item => ({ role, callId: tool_call_id, text: content }),
  ),
]);

const format = z.discriminatedUnion("type", [
  only({ type: z.literal("text") }).transform(() => undefined),
  only({ type: z.literal("json_object") }),
  only({ type: z.literal("json_schema"), json_schema: jsonSchema }).transform(({ type, json_schema }) => ({
    type,
    ...json_schema,
  })),
]);

const namedTool = z
  .object({ type: z.literal("function"), function: z.object({ name: z.string() }) })
  .transform((choice) => choice.function);

const body = only({
  ...common,
  ...sampling,
  reasoning_effort: z.string().optional(),
  verbosity: z.string().optional(),
  response_format: format.optional(),
  tool_choice: z.union([toolChoice, namedTool]).optional(),
  messages: z.array(message).min(1),
  tools: z.array(z.object({ type: z.literal("function"), function: functionTool })).default([]),
  max_completion_tokens: z.int().min(1).optional(),
  max_tokens: z.int().min(1).optional(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).optional(),
  n: z.literal(1).optional(),
  logprobs: z.literal(false).optional(),
  modalities: z.tuple([z.literal("text")]).optional(),
});

export const chatRequest = z.preprocess(withoutNulls, body).transform(
  (given): Ask => ({
    api: "chat",
    model: given.model,
    items: given.messages,
    tools: given.tools.map((tool) => toOffer(tool.function)),
    maxTokens: given.max_completion_tokens ?? given.max_tokens,
    options: given,
    stream: given.stream,
    background: false,
    withUsage: !given.stream || given.stream_options?.include_usage === true,
  }),
);
