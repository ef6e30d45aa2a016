import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { lock } from "proper-lockfile";
import { SetupError } from "@/lib/config/setup-error";
import { packageRoot } from "./paths";

const SOURCES = ["app", "components", "lib", "public", "prisma", "next.config.mjs", "package-lock.json"];
const NOT_BUILT = /^lib\/(cli|testing)$|^lib\/db\/generated$|^prisma\/migrations$|\.test\.tsx?$/;
const stampFile = join(packageRoot, ".next/source-hash");

function filesUnder(path: string): string[] {
  const stats = lstatSync(join(packageRoot, path), { throwIfNoEntry: false });
  if (!stats || NOT_BUILT.test(path)) return [];
  if (!stats.isDirectory()) return [path];
  return readdirSync(join(packageRoot, path)).flatMap((name) => filesUnder(`${path}/${name}`));
}

function hashSources(): string {
  const hash = createHash("sha256");
  for (const path of SOURCES.flatMap(filesUnder).sort()) {
    hash.update(`\0${path}\0`).update(readFileSync(join(packageRoot, path)));
  }
  return hash.digest("hex");
}

async function runNextBuild(signal?: AbortSignal): Promise<void> {
  console.error("Building the app…");
  const child = spawn(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
    cwd: packageRoot,
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
    signal,
  });
  const [[code], ...output] = await Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  if (code !== 0) throw new SetupError(`${output.join("")}\nThe app does not build. Fix the errors above.`);
}

/**
 * Turbopack imports a package that it has not bundled through a link, `.next/node_modules/<name>-<hash>`, and `npm pack`
 * drops links. Under its plain name the package is found wherever it is installed.
 */
function unlinkExternals(): void {
  const links = filesUnder(".next/node_modules").map((path) => path.slice(".next/node_modules/".length));
  for (const path of filesUnder(".next/server").filter((name) => name.endsWith(".js"))) {
    const code = readFileSync(join(packageRoot, path), "utf8");
    const plain = links.reduce((result, link) => result.replaceAll(link, link.replace(/-[0-9a-f]+$/, "")), code);
    if (plain !== code) writeFileSync(join(packageRoot, path), plain);
  }
  rmSync(join(packageRoot, ".next/node_modules"), { recursive: true, force: true });
}

/** Goes by content, not by dates: a fresh checkout of the same source needs no new build. */
export async function buildIfChanged(signal?: AbortSignal): Promise<void> {
  const hash = hashSources();
  const isCurrent = (): boolean => existsSync(stampFile) && readFileSync(stampFile, "utf8") === hash;
  if (isCurrent()) return;
  // Replicas that start together from one checkout build once.
  const retries = { retries: 1200, factor: 1, minTimeout: 500 };
  const unlock = await lock(join(packageRoot, "dist/build"), { realpath: false, retries });
  try {
    if (isCurrent()) return;
    await runNextBuild(signal);
    unlinkExternals();
    writeFileSync(stampFile, hash);
  } finally {
    await unlock();
  }
}
