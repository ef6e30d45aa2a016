import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "@/lib/testing/folders";

/** nginx with its own defaults, which include buffering and HTTP/1.0 to the upstream, and with `directives`. */
export async function startNginx(port: number, upstream: string, directives: string): Promise<() => Promise<unknown>> {
  const folder = temporaryFolder();
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const server = `server { listen 127.0.0.1:${port}; ${directives} location / { proxy_pass ${upstream}; } }`;
  const main = "daemon off; pid nginx.pid; error_log stderr notice; events {}";
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths.join(" ")} ${server} }`);
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env });
  await new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("start worker process")) resolve(undefined);
    });
    child.once("error", () => reject(new Error("This test needs nginx: apt-get install nginx")));
    child.once("exit", () => reject(new Error(log)));
  });
  return async () => child.kill("SIGTERM") && once(child, "exit");
}
