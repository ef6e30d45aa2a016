/** The two tools with which a model reads files that are too long for it. */
export const fileToolNames = ["search_files", "read_file"];

type Passage = { part: number; place: string; text: string };

/** Some passages of one file. `size` is as in "300 pages". */
export type Excerpt = { id: string; name: string; size: string; fromPreset?: boolean; passages: Passage[] };

/** What those tools reply, as JSON. */
export type FileToolResult = { files: Excerpt[]; note?: string };

/** The excerpts that a call gave. Any other tool's, and an error, give none. */
export function excerptsOf({ name, result }: { name: string; result: string | null }): Excerpt[] {
  if (!fileToolNames.includes(name) || !result?.startsWith('{"files":[{"id":')) return [];
  try {
    return (JSON.parse(result) as FileToolResult).files.filter(({ passages }) => Array.isArray(passages));
  } catch {
    return [];
  }
}
