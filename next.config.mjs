/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // The launcher's default address. Next allows only localhost by itself.
  allowedDevOrigins: ["127.0.0.1"],
  turbopack: { root: import.meta.dirname },
  // The launcher and the routes share one client, so they must share its classes: `Prisma.sql` nests by `instanceof`.
  serverExternalPackages: ["@prisma/client", "@prisma/adapter-pg", "pg"],
  // `npm run check` checks the types; a start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};
