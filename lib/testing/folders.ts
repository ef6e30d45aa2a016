import { chmodSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Open to other users, because under root Postgres runs as one of them. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER ?? tmpdir(), "holdfast-"));
  chmodSync(folder, 0o755);
  return folder;
}
