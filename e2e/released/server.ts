import type { Account } from "@/lib/testing/client";

export const admin: Account = { email: "admin@example.com", password: "released admin password" };
export const member: Account = { email: "member@example.com", password: "released member password" };

/** The holdfast.yaml of the server that wrote the files, and of the one that opens them. */
export function settings(baseUrl: string, billingUrl: string): object {
  return {
    providers: [{ id: "mock", api: "responses", baseUrl, models: ["m", "live"] }],
    mcpServers: [{ id: "billing", url: billingUrl, timeoutSeconds: 3 }],
    pricing: { models: [{ model: "mock/*", input: 2, output: 8 }] },
  };
}
