import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { SetupError } from "@/lib/config/setup-error";
import { packageRoot } from "./paths";
import { secure } from "./security-headers";

/**
 * An event stream sends a comment every few seconds, so a minute without progress is a client that has stopped.
 * Node gives a write that is stuck one more such period before it closes the socket.
 */
const STALLED_MS = 60_000;
/** Above the ten minutes of the most patient load balancer: a proxy that reuses a closing socket answers 502. */
const KEEP_ALIVE_MS = 620_000;
/** Node's five minutes are too few to upload an export of some gigabytes. */
const UPLOAD_MS = 3_600_000;
/** After a deploy, every open page reconnects at once. */
const BACKLOG = 8192;
const CLOSE_MS = 2000;

export type AppServer = {
  port: number;
  /** Loads Next and hands it the requests, which until then are answered 503. */
  serveApp(): Promise<void>;
  close(): Promise<void>;
};

const answerStarting: RequestListener = (_request, response) => {
  response.writeHead(503, { "content-type": "application/json", "retry-after": "2", refresh: "2" });
  response.end(JSON.stringify({ error: { code: "starting", message: "Holdfast is starting." } }));
};

function explain({ code, message }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === "EADDRINUSE") return `Port ${port} is in use. Stop what is using it, or set PORT to another.`;
  if (code === "EACCES") return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return `Cannot listen on ${host} (${message}). Set HOST to an address of this machine, or 0.0.0.0 for all.`;
}

async function close(server: Server): Promise<void> {
  const forceClose = setTimeout(() => server.closeAllConnections(), CLOSE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearTimeout(forceClose);
}

export async function listen(host: string, wantedPort: number, dev: boolean): Promise<AppServer> {
  let handle = answerStarting;
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: UPLOAD_MS }, (request, response) => {
    secure(request, response, dev);
    // A client that has sent its request and has had no byte yet is waiting for us, as for a long answer in one piece.
    response.on("timeout", () => (request.complete && !response.headersSent) || request.socket.destroy());
    handle(request, response);
  });
  // In development a request may wait longer than that for the compiler, or at a breakpoint.
  if (!dev) server.setTimeout(STALLED_MS);
  await once(server.listen({ host, port: wantedPort, backlog: BACKLOG }), "listening").catch((error) => {
    throw new SetupError(explain(error, host, wantedPort));
  });
  const { port } = server.address() as AddressInfo;

  return {
    port,
    async serveApp() {
      const { default: next } = await import("next");
      const app = next({ dir: packageRoot, dev, hostname: host, port });
      await app.prepare();
      handle = app.getRequestHandler();
    },
    // Hot reload holds a WebSocket open, which would keep a development server from ever closing.
    close: async () => (dev ? void server.close() : close(server)),
  };
}
