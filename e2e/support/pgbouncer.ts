import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "@/lib/testing/folders";
import { freePort } from "@/lib/testing/ports";

/** PgBouncer in transaction mode, with so few server connections that clients must share them. */
export async function startPgBouncer(databaseUrl: string): Promise<{ url: string; stop(): Promise<unknown> }> {
  const url = new URL(databaseUrl);
  const folder = temporaryFolder();
  const port = await freePort();
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
  const settings = [
    ["[databases]", `* = host=${url.hostname} port=${url.port}`],
    ["[pgbouncer]", "listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir ="],
    ["auth_type = scram-sha-256", "auth_file = users", "pool_mode = transaction", "default_pool_size = 4"],
  ];
  writeFileSync(join(folder, "pgbouncer.ini"), `${settings.flat().join("\n")}\n`);
  const asUser = process.getuid?.() === 0 ? ["--user=nobody"] : [];
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("pgbouncer", [...asUser, "pgbouncer.ini"], { cwd: folder, env });
  await new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("process up")) resolve(undefined);
    });
    child.once("error", () => reject(new Error("This test needs PgBouncer: apt-get install pgbouncer")));
    child.once("exit", () => reject(new Error(log)));
  });
  url.port = String(port);
  return { url: url.href, stop: async () => child.kill("SIGKILL") && once(child, "exit") };
}
