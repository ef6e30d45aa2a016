import type { z } from "zod";
import type { ZipEntry } from "@/lib/zip/read";

export type Skip = (title: string, reason: string) => void;

/** What is wrong with one chat or one file, in words for the person. The import goes on with the next. */
export class Unreadable extends Error {}

export function check<T>(schema: z.ZodType<T>, value: unknown, place?: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const path = [place, ...(issue?.path ?? [])].filter((step) => step !== undefined).join(".");
  throw new Unreadable(`${issue?.message}${path && `, at ${path}`}.`);
}

export async function* unpacked(entry: ZipEntry): AsyncGenerator<Buffer> {
  try {
    yield* entry.read();
  } catch (error) {
    throw new Unreadable(`It cannot be unpacked: ${(error as Error).message}.`);
  }
}
