import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const DISABLED_FEATURES = [
  // Chromium loads its address bar's pop-ups as web pages, for each new window: over half a second of CPU a test.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // Only the last --disable-features counts, so this repeats Playwright's own.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
  "LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
];

/** Keeps the browser from calling its maker's servers, and from work that no page needs. */
export const QUIET_BROWSER = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  `--disable-features=${DISABLED_FEATURES.join()}`,
];

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}

export function findBrowser(): string | undefined {
  return process.env.CHROME_PATH || [...NAMES.flatMap(onPath), MAC_CHROME, chromium.executablePath()].find(existsSync);
}

export function ensureBrowser(): void {
  if (findBrowser()) return;
  const commands = ["npx playwright install chromium"];
  if (process.getuid?.() === 0 && onPath("apt-get").some(existsSync)) {
    commands.unshift("apt-get update && apt-get install -y chromium");
  }
  for (const command of commands) {
    console.log(`The tests need a browser. Installing one: ${command}`);
    spawnSync(command, { shell: true, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
    if (findBrowser()) return;
  }
  console.error(`No browser could be installed. Run \`${commands[0]}\`, or set CHROME_PATH to a Chrome or Chromium.`);
  process.exit(1);
}
