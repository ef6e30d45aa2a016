import { config } from "@/lib/config";

/** The address that people open, without a trailing slash. */
export function appUrl(): string {
  const { APP_URL, HOST, PORT } = config().settings;
  const host = ["0.0.0.0", "::"].includes(HOST) ? "127.0.0.1" : HOST;
  return new URL(APP_URL ?? `http://${host.includes(":") ? `[${host}]` : host}:${PORT}`).origin;
}

/** The origins whose pages are ours: the configured one, and the one that this request was sent to. */
export function ownOrigins(headers?: Headers): string[] {
  const host = headers?.get("host") ?? "";
  // better-auth reads these as patterns, so nothing but a plain host may pass.
  return /^[\w.:[\]-]+$/.test(host) ? [appUrl(), `http://${host}`, `https://${host}`] : [appUrl()];
}
