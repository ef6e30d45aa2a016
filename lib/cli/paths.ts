import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findPackage(folder: string): string {
  return existsSync(join(folder, "package.json")) ? folder : findPackage(dirname(folder));
}

/** Searched for, because this code runs both from lib/cli and bundled in dist. */
export const packageRoot = findPackage(dirname(fileURLToPath(import.meta.url)));

/** An installed package has no source, only what was built from it. */
export const isCheckout = existsSync(join(packageRoot, "lib/cli/main.ts"));

export const migrationsFolder = join(packageRoot, "prisma/migrations");
