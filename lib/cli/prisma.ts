import { spawn } from "node:child_process";
import { once } from "node:events";
import { withDatabase } from "./database";
import { packageRoot } from "./paths";

/** Only the launcher knows the private Postgres's address and password, and how to start it. */
export function prisma(args: string[]): Promise<void> {
  // Ctrl+C reaches Prisma too. This process stays to stop the database.
  process.on("SIGINT", () => {});
  return withDatabase(async (url) => {
    const command = ["node_modules/prisma/build/index.js", ...args, "--config", "prisma/config.ts"];
    const env = { ...process.env, DATABASE_URL: url, CHECKPOINT_DISABLE: "1" };
    const [code] = await once(spawn(process.execPath, command, { cwd: packageRoot, env, stdio: "inherit" }), "exit");
    process.exitCode = code ?? 1;
  });
}
