import { isIPv6 } from "node:net";
import { config } from "@/lib/config";

function isDesktopTerminal(): boolean {
  const { CI, SSH_CONNECTION, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (!process.stdout.isTTY || CI || SSH_CONNECTION) return false;
  return process.platform === "darwin" || Boolean(DISPLAY || WAYLAND_DISPLAY);
}

export async function announce(setupLink: string | null): Promise<void> {
  const { HOST, PORT, APP_URL } = config().settings;
  const address = `http://${isIPv6(HOST) ? `[${HOST}]` : HOST}:${PORT}`;
  const lines = [`Holdfast is ready at ${address}${APP_URL ? `, serving ${APP_URL}` : ""}`];
  if (setupLink) lines.push("", "Create the first account with this one-time link:", `  ${setupLink}`);
  console.log(`\n${lines.join("\n")}\n`);
  if (setupLink) await openOnDesktop(setupLink);
}

export async function openOnDesktop(link: string): Promise<void> {
  if (!isDesktopTerminal()) return;
  const { default: open } = await import("open");
  // The link is on the screen already, so a desktop without a browser loses nothing.
  await open(link).catch(() => {});
}
