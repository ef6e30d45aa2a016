import { z } from "zod";

export const importResultSchema = z.object({
  imported: z.number().describe("Conversations that were added, or that gained messages."),
  skipped: z.array(z.object({ title: z.string(), reason: z.string() })),
});

export type ImportResult = z.infer<typeof importResultSchema>;
export type ImportProgress = { imported: number; skipped: number; fraction: number };

/** The answer to `Accept: application/x-ndjson`: any number of progress lines, then a result or an error. */
export type ImportLine =
  { progress: ImportProgress } | { result: ImportResult } | { error: { code: string; message: string } };
