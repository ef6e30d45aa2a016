import { z } from "zod";

// A backup is a zip of this manifest and of each table in COPY's text form, which every Postgres reads. It holds no
// schema: the migrations that it names make that.

export const manifestFile = "manifest.json";
export const tableFile = (name: string): string => `tables/${name}.tsv`;

export const manifestSchema = z.object({
  format: z.literal("holdfast.backup"),
  version: z.literal(1),
  createdAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string(), finished: z.boolean() })),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});

export type Manifest = z.infer<typeof manifestSchema>;
