import { getIP } from "better-auth/api";
import { config } from "@/lib/config";

/** The address that people open, without a trailing slash. */
export function appUrl(): string {
  const { APP_URL, HOST, PORT } = config().settings;
  const host = ["0.0.0.0", "::"].includes(HOST) ? "127.0.0.1" : HOST;
  return new URL(APP_URL ?? `http://${host.includes(":") ? `[${host}]` : host}:${PORT}`).origin;
}

/** The origins whose pages are ours: the configured one, and the one that this request was sent to. */
export function ownOrigins(headers: Headers): string[] {
  const host = headers.get("host");
  return host ? [appUrl(), `http://${host}`, `https://${host}`] : [appUrl()];
}

/** The nearest hop that is not a trusted proxy. Whatever stands further left in X-Forwarded-For, it could have made up. */
export function clientAddress(headers: Headers): string {
  const trustedProxies = config().settings.HOLDFAST_TRUSTED_PROXIES ?? [];
  const peer = headers.get("x-holdfast-peer") ?? "";
  const hops = trustedProxies.length > 0 ? `${headers.get("x-forwarded-for") ?? ""},${peer}` : peer;
  const ipAddress = { ipAddressHeaders: ["hops"], trustedProxies };
  return getIP(new Headers({ hops }), { advanced: { ipAddress } }) ?? peer;
}
