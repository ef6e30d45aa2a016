import { isObject } from "@/lib/json/parse";
import { takesTools } from "./capabilities";
import { offeredSchema } from "./tool-schema";
import type { Image, Model, RoundRequest } from "./types";

/** What every dialect needs done to a request before it writes it. */
export function prepare(request: RoundRequest): RoundRequest {
  const { provider } = request.model;
  // Many servers only constrain sampling with the schema, and never show it to the model.
  const format =
    request.schema && `Answer with JSON alone, valid for this JSON Schema:\n${JSON.stringify(request.schema)}`;
  return {
    ...request,
    system: [request.system, format].filter(Boolean).join("\n\n") || undefined,
    tools: takesTools(request.model)
      ? request.tools.map((tool) => ({ ...tool, parameters: offeredSchema(tool.parameters) }))
      : [],
    // Held to the schema, a continuation would start the value again.
    schema: provider.nativeSchema === false || request.continues ? undefined : request.schema,
  };
}

/** The operator's own part of a field that a dialect adds to. */
export function configured({ extraBody }: Model, field: string): object | undefined {
  const value = extraBody?.[field];
  return isObject(value) ? value : undefined;
}

const strictKeywords = new Set([
  "type",
  "title",
  "description",
  "enum",
  "properties",
  "required",
  "additionalProperties",
  "items",
]);

/** Whether OpenAI and Anthropic can both enforce the schema. They refuse a request to enforce any other. */
export function isEnforceable(schema: Record<string, unknown>): boolean {
  return schema.type === "object" && isClosed(schema);
}

function isClosed(schema: unknown): boolean {
  if (!isObject(schema) || typeof schema.type !== "string") return false;
  if (!Object.keys(schema).every((keyword) => strictKeywords.has(keyword))) return false;
  if (schema.type === "array") return isClosed(schema.items);
  if (schema.type !== "object") return true;
  const { properties, required, additionalProperties } = schema;
  if (additionalProperties !== false || !isObject(properties) || !Array.isArray(required)) return false;
  const names = new Set(required);
  return Object.entries(properties).every(([name, property]) => names.has(name) && isClosed(property));
}

export function base64({ data }: Image): string {
  return Buffer.from(data).toString("base64");
}

export function dataUrl(image: Image): string {
  return `data:${image.mediaType};base64,${base64(image)}`;
}
