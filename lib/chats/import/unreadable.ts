import { z } from "zod";
import type { ZipEntry } from "@/lib/zip/read";
import { limits } from "./limits";

export type Skip = (title: string, reason: string) => void;

/** What is wrong with one chat or one file, in words for the person. The import goes on with the next. */
export class Unreadable extends Error {}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** zod walks a list or an object without a pause. These two do not look inside: check each entry with `checkEntry`. */
export const anyList = z.custom<unknown[]>(Array.isArray, "Invalid input: expected a list");
export const anyObject = z.custom<Record<string, unknown>>(
  (value) => isObject(value) && !Array.isArray(value),
  "Invalid input: expected an object",
);

/** Only the first fault is shown, and listing thousands takes seconds. zod has this option, but not in its types. */
const firstFault = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;

export function check<T>(schema: z.ZodType<T>, value: unknown, place?: string): T {
  const { data, error } = schema.safeParse(value, firstFault);
  if (!error) return data;
  const [issue] = error.issues;
  const path = [place, ...(issue?.path ?? [])].filter((step) => step !== undefined).join(".");
  throw new Unreadable(`${issue?.message}${path && `, at ${path}`}.`);
}

/** For one message or the like. `unchecked` are the keys of parts that the schema does not look into. */
export function checkEntry<T>(schema: z.ZodType<T>, value: unknown, place: string, unchecked: string[] = []): T {
  const found = [value];
  for (const item of found) {
    if (!isObject(item)) continue;
    for (const key of Array.isArray(item) ? item.keys() : Object.keys(item)) {
      if (unchecked.includes(`${key}`)) continue;
      if (found.push(item[key]) > limits.messageValues) {
        throw new Unreadable(`It has over ${limits.messageValues} JSON values in one message, at ${place}.`);
      }
    }
  }
  return check(schema, value, place);
}

export async function* unpacked(entry: ZipEntry): AsyncGenerator<Buffer> {
  try {
    yield* entry.read();
  } catch (error) {
    throw new Unreadable(`It cannot be unpacked: ${(error as Error).message}.`);
  }
}
