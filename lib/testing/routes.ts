import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { afterAll } from "vitest";
import { hashing } from "@/lib/auth/hashing";
import { prepareAuth } from "@/lib/auth/setup";
import { packageRoot } from "@/lib/cli/paths";
import { config } from "@/lib/config";
import { ADMIN, Client, signIn } from "./client";
import { startRuntime } from "./in-process";

const appFolder = join(packageRoot, "app");

/** Every route file under app/ but the one for unknown paths, with its address as in "/api/attempts/[id]". */
export const routeFiles = readdirSync(appFolder, { recursive: true, encoding: "utf8" })
  .filter((file) => /(^|\/)route\.[jt]sx?$/.test(file) && !file.includes("[...unknown]"))
  .map((file) => ({
    path: `/${dirname(file)}`.replace(/\/\([^/]*\)/g, ""),
    load: () => import(join(appFolder, file)),
  }));

async function answer(incoming: IncomingMessage, url: URL, signal: AbortSignal): Promise<Response> {
  const id = url.pathname.split("/").find((part) => /^[\da-f-]{36}$/.test(part));
  const file = routeFiles.find(({ path }) => path.replace("[id]", id ?? "") === url.pathname);
  const { method = "GET" } = incoming;
  const handler = (await file?.load())?.[method];
  if (!handler) return new Response(null, { status: 404 });
  // A test names the address that it stands for in this header, which the launcher would overwrite.
  const headers = { "x-holdfast-peer": "127.0.0.1", ...incoming.headers } as Record<string, string>;
  const body = method === "GET" ? undefined : Readable.toWeb(incoming);
  const init = { method, headers, body, signal, duplex: "half" };
  return handler(new Request(url, init as RequestInit), { params: Promise.resolve({ id }) });
}

const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Scrypt takes a tenth of a second, twice for each new person. */
const quickHashing: typeof hashing = {
  hash: async (password) => sha256(password),
  verify: async ({ hash, password }) => hash === sha256(password),
};

/** The route handlers on a real socket, in the test's own process: no build, and `config()` is the test's to change. */
export async function serveRoutes({ realHashing = false } = {}) {
  if (!realHashing) Object.assign(hashing, quickHashing);
  const { url: databaseUrl } = await startRuntime();
  const server = createServer(async (incoming, outgoing) => {
    // As in Next, the request's signal says that the caller has left.
    const caller = new AbortController();
    outgoing.on("close", () => outgoing.writableFinished || caller.abort());
    const response = await answer(incoming, new URL(incoming.url ?? "", url), caller.signal);
    outgoing.writeHead(response.status, [...response.headers].flat());
    await pipeline(response.body ?? [], outgoing).catch(() => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const settings = { PORT: port, HOLDFAST_ADMIN_EMAIL: ADMIN.email, HOLDFAST_ADMIN_PASSWORD: ADMIN.password };
  Object.assign(config().settings, settings);
  await prepareAuth();
  const admin = await signIn(url, ADMIN);

  async function newPerson(role = "user") {
    const account = { email: `${crypto.randomUUID()}@example.com`, password: ADMIN.password };
    const { user } = await admin.post("/api/auth/admin/create-user", { ...account, name: "Test user", role });
    return { ...account, id: user.id as string, client: await signIn(url, account) };
  }
  return { url, databaseUrl, admin, stranger: new Client(url), newPerson };
}
