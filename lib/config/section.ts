import type { z } from "zod";
import { config } from ".";

export type Section<T> = { name: string; schema: z.ZodType<T>; read: () => T };

/** A feature's own part of holdfast.yaml. Its schema needs a default. */
export function section<T>(name: string, schema: z.ZodType<T>): Section<T> {
  return { name, schema, read: () => Reflect.get(config(), name) };
}
