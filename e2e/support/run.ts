// `npm test [-- files and flags]`: prepares only what the chosen tests need, then runs vitest and Playwright.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { ensureBrowser } from "./browser";

async function run(command: string, ...args: string[]): Promise<boolean> {
  const [code] = await once(spawn(command, args, { stdio: "inherit" }), "exit");
  return code === 0;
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

const forVitest = args.filter((arg) => !isSpec(arg));
const forPlaywright = args.filter((arg) => holdsSpecs(arg) || !isPath(arg));
const vitest = (...flags: string[]) => run("vitest", "run", "--config", "e2e/vitest.config.ts", ...flags, ...forVitest);

if (withPlaywright) ensureBrowser();
// In a whole run, the tests that need no build run beside it.
const [built, ...results] = await Promise.all([
  !withApp || run("npm", "run", "-s", "build"),
  !all || vitest("--project=!e2e"),
]);
if (!built) process.exit(1);
if (withVitest) results.push(await (all ? vitest("--project=e2e") : vitest()));
if (withPlaywright)
  results.push(await run("playwright", "test", "--config", "e2e/playwright.config.ts", ...forPlaywright));
process.exit(results.every(Boolean) ? 0 : 1);
