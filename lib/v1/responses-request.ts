import { z } from "zod";
import { isObject } from "@/lib/json/parse";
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

const textPart = z
  .object({ type: z.enum(["input_text", "output_text"]), text: z.string() })
  .transform(({ text }) => text);
const imagePart = z.object({ type: z.literal("input_image"), image_url: image }).transform((part) => part.image_url);

const text = content("input_text", z.discriminatedUnion("type", [textPart, refusalPart])).transform(
  (parts) => parts.text,
);
const textAndImages = content("input_text", z.discriminatedUnion("type", [textPart, imagePart]));

const type = z.literal("message");
const message = z.discriminatedUnion("role", [
  z
    .object({ type, role: z.enum(["system", "developer"]), content: text })
    .transform(({ content }): Item[] => [{ role: "system", text: content }]),
  z
    .object({ type, role: z.literal("user"), content: textAndImages })
    .transform(({ role, content }): Item[] => [{ role, ...content }]),
  z
    .object({ type, role: z.literal("assistant"), content: text })
    .transform(({ role, content }): Item[] => [{ role, text: content, calls: [] }]),
]);

const item = z.discriminatedUnion("type", [
  message,
  z
    .object({ type: z.literal("function_call"), call_id: z.string(), name: z.string(), arguments: z.string() })
    .transform(({ call_id: id, name, arguments: json }): Item[] => [
      { role: "assistant", text: "", calls: [{ id, name, arguments: json }] },
    ]),
  z
    .object({ type: z.literal("function_call_output"), call_id: z.string(), output: text })
    .transform(({ call_id, output }): Item[] => [{ role: "tool", callId: call_id, text: output }]),
  z
    .object({ type: z.literal("item_reference"), id: z.string() })
    .transform(({ id }): Item[] => [{ role: "reference", id }]),
  // What a model needs back of its reasoning is found by the id of the call that followed.
  z.object({ type: z.literal("reasoning") }).transform((): Item[] => []),
]);

/** The input may be a bare string, and a message need not say that it is one. */
function spelledOut(input: unknown): unknown {
  if (typeof input === "string") return [{ type: "message", role: "user", content: input }];
  return Array.isArray(input) ? input.map((each) => (isObject(each) ? { type: "message", ...each } : each)) : input;
}

const format = z.discriminatedUnion("type", [
  only({ type: z.literal("text") }).transform(() => undefined),
  only({ type: z.literal("json_object") }),
  jsonSchema.extend({ type: z.literal("json_schema") }),
]);

const body = only({
  ...common,
  ...sampling,
  ...unused("stream_options", "client_metadata"),
  input: z.preprocess(spelledOut, z.array(item).min(1)),
  instructions: z.string().optional(),
  tools: z.array(z.discriminatedUnion("type", [functionTool.extend({ type: z.literal("function") })])).default([]),
  tool_choice: z.union([toolChoice, z.object({ type: z.literal("function"), name: z.string() })]).optional(),
  text: only({ format: format.optional(), verbosity: z.string().optional() }).optional(),
  reasoning: only({ effort: z.string().optional(), summary: z.string().optional() }).optional(),
  max_output_tokens: z.int().min(1).optional(),
  background: z.boolean().default(false),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
  truncation: z.literal("disabled").optional(),
});

export const responsesRequest = z.preprocess(withoutNulls, body).transform(
  (given): Ask => ({
    api: "responses",
    model: given.model,
    items: [
      ...(given.instructions ? [{ role: "system", text: given.instructions } as const] : []),
      ...given.input.flat(),
    ],
    tools: given.tools.map(toOffer),
    maxTokens: given.max_output_tokens,
    options: {
      ...given,
      reasoning_effort: given.reasoning?.effort,
      reasoning_summary: given.reasoning?.summary,
      response_format: given.text?.format,
      verbosity: given.text?.verbosity,
    },
    stream: given.stream,
    background: given.background,
    withUsage: true,
  }),
);
