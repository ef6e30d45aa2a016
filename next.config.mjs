/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // The launcher's default address. Next allows only localhost by itself.
  allowedDevOrigins: ["127.0.0.1"],
  turbopack: { root: import.meta.dirname },
  // The launcher loads these too, and one copy saves memory. Prisma needs it: `Prisma.sql` nests by `instanceof`.
  serverExternalPackages: [
    "@prisma/client",
    "@prisma/adapter-pg",
    "pg",
    "better-auth",
    "openai",
    "undici",
    "zod",
    "@modelcontextprotocol/sdk",
  ],
  // Most processes never serve most routes.
  experimental: { preloadEntriesOnStart: false },
  // `npm run check` checks the types; a start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};
