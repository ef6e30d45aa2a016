/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // The launcher's default address. Next allows only localhost by itself.
  allowedDevOrigins: ["127.0.0.1"],
  turbopack: { root: import.meta.dirname },
  // Left external, these are reached through links inside .next, which `npm pack` drops.
  transpilePackages: ["pg", "@prisma/client", "pino"],
  // `npm run check` checks the types; a start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
};
