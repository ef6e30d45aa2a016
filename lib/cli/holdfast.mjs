#!/usr/bin/env node
// The `holdfast` command. This file is JavaScript because it runs before anything is installed. In a checkout it
// turns the launcher and the file reader into dist/; an installed package brings dist/ with it.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);
const manifest = (folder) => JSON.parse(read(join(root, folder, "package.json")) ?? "{}");
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(what, command, args, env) {
  console.error(`${what}…`);
  const result = spawnSync(command, args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" });
  if (result.status !== 0) fail(`${result.error?.message ?? result.stdout + result.stderr}\n${what} failed.`);
}

function install() {
  const { dependencies, devDependencies } = manifest(".");
  const present = ([name, wanted]) => {
    const { version } = manifest(`node_modules/${name}`);
    return /^\d+\.\d+\.\d+/.test(wanted) ? version === wanted : version !== undefined;
  };
  if (Object.entries({ ...dependencies, ...devDependencies }).every(present)) return;
  run("Installing packages", "npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

function generateClient() {
  const schema = readdirSync(join(root, "prisma")).map((name) => `prisma/${name}`);
  const generatedAt = changedAt("lib/db/generated/client.ts");
  if ([...schema, "prisma", "node_modules/prisma/package.json"].every((path) => changedAt(path) < generatedAt)) return;
  const args = ["node_modules/prisma/build/index.js", "generate", "--schema", "prisma"];
  // Generating never runs the schema engine, but Prisma downloads it unless this names a file.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
  run("Generating the database client", process.execPath, args, env);
}

async function bundle() {
  const { build, stop } = await import("esbuild");
  const options = { bundle: true, splitting: true, packages: "external", platform: "node", format: "esm" };
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: { main: "lib/cli/main.ts", reader: "lib/attachments/reader/main.ts" },
    outdir: "dist",
    write: false,
  }).catch(() => fail("The launcher does not compile. Fix the errors above."));
  await stop();
  for (const { path, text } of outputFiles.filter(({ path, text }) => read(path) !== text)) {
    // Renamed into place, because another replica may be starting from the same files.
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, text);
    renameSync(`${path}.${process.pid}`, path);
  }
  for (const path of readdirSync(join(root, "dist")).map((name) => join(root, "dist", name))) {
    if (path.endsWith(".js") && !outputFiles.some((file) => file.path === path)) rmSync(path, { force: true });
  }
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) fail(`Holdfast needs Node 20.19 or newer, not ${process.version}.`);

// Node 24 lets the young generation grow to 128 MB, and only a flag can cap it. Half of that is as quick.
const flags = [...process.execArgv, process.env.NODE_OPTIONS].join();
if (major >= 24 && !/semi.space|inspect/.test(flags)) {
  process.execve(process.execPath, [
    process.execPath,
    "--max-semi-space-size=32",
    ...process.execArgv,
    ...process.argv.slice(1),
  ]);
}

const isCheckout = existsSync(join(root, "lib/cli/main.ts"));
if (isCheckout) {
  install();
  generateClient();
  await bundle();
}
// `setup` is for the scripts in package.json that need only the steps above.
if (process.argv[2] !== "setup") await import("../../dist/main.js");
