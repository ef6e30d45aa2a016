import type { z } from "zod";

/** What is wrong with one chat or one file, in words for the person. The import goes on with the next. */
export class Unreadable extends Error {}

export function check<T>(schema: z.ZodType<T>, value: unknown, place?: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const path = [place, ...(issue?.path ?? [])].filter((step) => step !== undefined).join(".");
  throw new Unreadable(`${issue?.message}${path && `, at ${path}`}.`);
}
