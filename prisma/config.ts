import { defineConfig, env } from "prisma/config";

// For `npm run prisma`, which sets DATABASE_URL. The paths are relative to this file.
export default defineConfig({
  schema: ".",
  migrations: { path: "migrations" },
  datasource: { url: env("DATABASE_URL") },
});
