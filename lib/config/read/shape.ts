import { z } from "zod";

/** A schema as plain data, which is easier to walk than zod's own objects. */
export type Shape = z.core.JSONSchema.JSONSchema;

export const shapeOf = (schema: z.ZodType): Shape => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });

/** The alternatives of a union, or else the shape itself. */
export const choices = (shape: Shape): Shape[] => (shape.anyOf ?? shape.oneOf)?.flatMap(choices) ?? [shape];
