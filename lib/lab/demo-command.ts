import { randomBytes } from "node:crypto";
import { chmod, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { appUrl } from "@/lib/auth/origin";
import { openOnDesktop } from "@/lib/cli/announce";
import { start } from "@/lib/cli/start";
import { settingsSchema } from "@/lib/config/settings";
import { demoPasses } from "./demo-pass";

const kept = ["PORT", "HOLDFAST_POSTGRES_BIN"];

/** Serves the lab from an empty folder, so that no database, key, .env or holdfast.yaml of the person's is touched. */
export async function demo(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "holdfast-demo-"));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(folder, 0o711);
  process.chdir(folder);

  const secret = (): string => randomBytes(24).toString("base64url");
  const [token, account] = [secret(), { email: "demo@example.com", password: secret() }];
  for (const name of Object.keys(settingsSchema.shape)) if (!kept.includes(name)) delete process.env[name];
  Object.assign(process.env, {
    HOST: "127.0.0.1",
    PORT: process.env.PORT || "0",
    HOLDFAST_ADMIN_EMAIL: account.email,
    HOLDFAST_ADMIN_PASSWORD: account.password,
    HOLDFAST_LOG_LEVEL: "error",
    HOLDFAST_DRAIN_SECONDS: "0",
  });
  demoPasses().set(token, account);

  async function onReady(): Promise<void> {
    const link = `${appUrl()}/api/lab/enter?token=${token}`;
    console.log(`\nThe Failure Lab is ready. This link signs you in, once:\n  ${link}\n`);
    console.log("Ctrl+C stops the demo and deletes its data.\n");
    await openOnDesktop(link);
  }

  try {
    await start({ dev: false, onReady });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
