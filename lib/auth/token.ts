import { hash, randomBytes } from "node:crypto";

/** An API key or an invitation's token. With 256 random bits it needs neither a salt nor a slow hash. */
export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

export function hashOf(token: string): string {
  return hash("sha256", token, "base64url");
}
