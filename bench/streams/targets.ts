import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startApp } from "@/e2e/support/app";
import type { Client } from "@/lib/testing/client";
import { createDatabase, query } from "@/lib/testing/database";
import { freePort } from "@/lib/testing/ports";

export type Post = { url: string; headers: Record<string, string>; body: object };

/** One conversation: how to send a message in it, and what the server has stored of its last answer. */
export type Chat = { post: (text: string) => Post; stored: () => Promise<{ text: string; status: string } | null> };

/** A running server. `helpers` are the processes besides Postgres that work for it. */
export type Server = {
  pid: () => number;
  helpers: number[];
  databaseUrl: string;
  newChat: (index: number) => Promise<Chat>;
  /** `kill -9`, and a new start. */
  crash: () => Promise<void>;
  stop: () => Promise<unknown>;
};

export type Target = { name: string; start: (providerUrl: string) => Promise<Server> };

const bench = join(import.meta.dirname, "..");
const next = join(bench, "node_modules/next/dist/bin/next");
const people = 40;

export function installPeers(): void {
  if (!existsSync(next)) execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: bench, stdio: ["ignore", 2, 2] });
}

export function buildPeer(): void {
  installPeers();
  execFileSync(process.execPath, [next, "build", "peer"], {
    cwd: bench,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
  });
}

/** Default settings throughout. The streams are spread over 40 people, each signed in. */
export const holdfastIn = (checkout?: string, { throughV1 = false } = {}): Target => ({
  name: "Holdfast",
  async start(providerUrl) {
    const env = {
      OPENAI_BASE_URL: providerUrl,
      OPENAI_API: "responses",
      OPENAI_MODEL: "m",
      NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS,
    };
    const app = await startApp({ env, checkout });
    const clients: Client[] = [];
    while (clients.length < people) clients.push(await app.newUser());
    const keys = await Promise.all(clients.map((client) => client.post("/api/account/keys", { name: "Bench" })));
    return {
      pid: () => app.process.child.pid ?? 0,
      helpers: [],
      databaseUrl: app.databaseUrl,
      async newChat(index) {
        const client = clients[index % people] ?? (await app.admin());
        if (throughV1) return v1Chat(app.url, keys[index % people].key);
        const path = `/api/conversations/${(await client.post("/api/conversations", { title: "Bench" })).id}`;
        return {
          post: (text) => ({
            url: `${app.url}${path}/turns`,
            headers: { cookie: client.cookie, "idempotency-key": randomUUID() },
            body: { text },
          }),
          async stored() {
            const { text, status, reason } = await client.ended((await client.get(path)).turns.at(-1).currentAttemptId);
            return { text, status: reason ? `${status} (${reason})` : status };
          },
        };
      },
      crash: async () => void (await app.kill().then(() => app.start())),
      stop: () => app.stop(),
    };
  },
});

function v1Chat(url: string, key: string): Chat {
  const headers = { authorization: `Bearer ${key}` };
  return {
    post: (input) => ({ url: `${url}/v1/responses`, headers, body: { model: "openai/m", input, stream: true } }),
    stored: async () => null,
  };
}

export const holdfast = holdfastIn();

function peerTarget(name: string, route: string): Target {
  return {
    name,
    async start(providerUrl) {
      const [databaseUrl, port, redisPort] = [await createDatabase(), await freePort(), await freePort()];
      await query(databaseUrl, "CREATE TABLE chat (id text PRIMARY KEY, messages jsonb)");
      const redis =
        route === "resumable"
          ? spawn("redis-server", ["--bind", "127.0.0.1", "--port", `${redisPort}`, "--save", ""], { stdio: "ignore" })
          : null;
      const env = {
        NODE_ENV: "production",
        NEXT_TELEMETRY_DISABLED: "1",
        OPENAI_BASE_URL: providerUrl,
        OPENAI_API_KEY: "none",
        DATABASE_URL: databaseUrl,
        REDIS_URL: `redis://127.0.0.1:${redisPort}`,
      } as const;
      const url = `http://127.0.0.1:${port}/api/${route}`;
      const launch = async (): Promise<ReturnType<typeof spawn>> => {
        const args = [next, "start", "peer", "-H", "127.0.0.1", "-p", `${port}`, "--keepAliveTimeout", "620000"];
        const child = spawn(process.execPath, args, { cwd: bench, env, stdio: "ignore" });
        while (!(await fetch(url).catch(() => null)) && child.exitCode === null) await sleep(100);
        return child;
      };
      let child = await launch();
      const kill = (): Promise<unknown> => Promise.all([once(child, "exit"), child.kill("SIGKILL")]);
      process.on("exit", () => [child.kill("SIGKILL"), redis?.kill()]);
      return {
        pid: () => child.pid ?? 0,
        helpers: redis?.pid ? [redis.pid] : [],
        databaseUrl,
        async newChat() {
          const id = randomUUID();
          return {
            post: (text) => ({
              url,
              headers: {},
              body: { id, message: { id: randomUUID(), role: "user", parts: [{ type: "text", text }] } },
            }),
            async stored() {
              const [row] = await query(databaseUrl, "SELECT messages->-1->'parts' AS parts FROM chat WHERE id = $1", [
                id,
              ]);
              const part = row?.parts.find(({ type }: { type: string }) => type === "text");
              return part ? { text: part.text, status: `text part "${part.state}"` } : null;
            },
          };
        },
        async crash() {
          await kill();
          child = await launch();
        },
        stop: () => kill().then(() => redis?.kill()),
      };
    },
  };
}

export const peers = [peerTarget("AI SDK", "chat"), peerTarget("AI SDK + Redis", "resumable")];
export const pipe = peerTarget("byte pipe", "pipe");
