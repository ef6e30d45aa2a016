// `npm test [-- files and flags]`: prepares only what the chosen tests need, then runs vitest and Playwright.
import { spawnSync } from "node:child_process";
import { ensureBrowser } from "./browser";

function run(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: "inherit" }).status === 0;
}

const args = process.argv.slice(2);
const isSpec = (arg: string): boolean => /\.spec(\.ts)?(:\d+)?$/.test(arg);
const isPath = (arg: string): boolean => isSpec(arg) || /^(\.\/)?(lib|components|e2e)(\/|$)|\.test(\.tsx?)?$/.test(arg);
const paths = args.filter(isPath);
const all = paths.length === 0;

// The long tests need more than Node, or more time, so both runners take them only when they are named.
if (paths.some((path) => path.includes("e2e/long"))) process.env.LONG_TESTS = "1";
const holdsSpecs = (arg: string): boolean => isSpec(arg) || /e2e\/long\/?$/.test(arg);

const withPlaywright = all || paths.some(holdsSpecs);
const withVitest = all || !paths.every(isSpec);
const withApp = withPlaywright || paths.some((path) => !/^(\.\/)?(lib|components)\b/.test(path));

if (withPlaywright) ensureBrowser();
if (withApp && !run("npm", "run", "-s", "build")) process.exit(1);

const forVitest = args.filter((arg) => !isSpec(arg));
const forPlaywright = args.filter((arg) => holdsSpecs(arg) || !isPath(arg));
const results = [
  !withVitest || run("vitest", "run", "--config", "e2e/vitest.config.ts", ...forVitest),
  !withPlaywright || run("playwright", "test", "--config", "e2e/playwright.config.ts", ...forPlaywright),
];
process.exit(results.every(Boolean) ? 0 : 1);
