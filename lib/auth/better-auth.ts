import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { admin } from "better-auth/plugins/admin";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { db } from "@/lib/db/client";
import { logger } from "@/lib/telemetry/logger";
import { appUrl, ownOrigins } from "./origin";

export const auth = once("auth", () =>
  betterAuth({
    baseURL: appUrl(),
    secret: config().settings.HOLDFAST_SECRET,
    database: prismaAdapter(db(), { provider: "postgresql", transaction: true }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    trustedOrigins: (request) => ownOrigins(request?.headers),
    plugins: [admin()],
    // Each of these would let an admin act as somebody else, and so read their chats.
    disabledPaths: ["/admin/impersonate-user", "/admin/set-user-password", "/admin/list-user-sessions"],
    rateLimit: { enabled: true, customRules: { "/sign-in/email": { window: 60, max: 60 } } },
    advanced: {
      cookiePrefix: "holdfast",
      useSecureCookies: appUrl().startsWith("https:"),
      ipAddress: { ipAddressHeaders: ["x-holdfast-peer"] },
    },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => logger().warn(message) },
  }),
);
