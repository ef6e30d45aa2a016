import type { BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { admin } from "better-auth/plugins/admin";
import { config } from "@/lib/config";
import { signInHours } from "@/lib/config/accounts";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { ApiError } from "@/lib/protocol/error";
import { logger } from "@/lib/telemetry/logger";
import { hashing } from "./hashing";
import { appUrl } from "./origin";

/** What the instance below has in common with the one for sign-on, so that each accepts the other's sessions. */
export function sharedOptions(): Omit<BetterAuthOptions, "plugins"> {
  const { settings } = config();
  return {
    baseURL: appUrl(),
    secret: settings.HOLDFAST_SECRET,
    database: prismaAdapter(db(), { provider: "postgresql", transaction: true }),
    // Use never extends a sign-in: the identity provider has its say only when the person signs in again.
    session: { expiresIn: signInHours(settings) * 3600, disableSessionRefresh: true },
    // Its limiter counts by address alone, which locks out an office. See password-tries.ts.
    rateLimit: { enabled: false },
    advanced: {
      cookiePrefix: "holdfast",
      useSecureCookies: appUrl().startsWith("https:"),
      ipAddress: { disableIpTracking: true },
    },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => logger().warn(message) },
  };
}

/**
 * There is no catch-all route: only what has a file under app/api/auth can be reached. That leaves out every endpoint
 * by which an admin could become somebody else (impersonate-user, set-user-password, update-user, list-user-sessions).
 */
export const auth = once("auth", () =>
  betterAuth({
    ...sharedOptions(),
    emailAndPassword: { enabled: true, disableSignUp: true, password: hashing },
    plugins: [admin({ bannedUserMessage: "This account is disabled. Ask an admin." })],
  }),
);

/** For calls whose sign-in `route` has checked. The library checks it again, and takes a database error for a 401. */
export async function asSignedIn(call: Promise<Response>): Promise<Response> {
  const response = await call;
  if (response.status !== 401) return response;
  throw new ApiError(503, "database_unavailable", "Your sign-in could not be checked. Try again shortly.", 1);
}
