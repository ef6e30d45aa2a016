import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import type { Client } from "./client";

/** One request from lib/client, which the test answers, delays or loses. */
class Call {
  /** As in "GET /api/attempts/a". */
  readonly line: string;
  readonly key: string | undefined;
  readonly closed: Promise<unknown>;

  constructor(
    private readonly request: IncomingMessage,
    private readonly body: string,
    private readonly response: ServerResponse,
  ) {
    this.line = `${request.method} ${request.url}`;
    this.key = request.headers["idempotency-key"] as string | undefined;
    this.closed = once(response, "close");
  }

  reply(body: unknown, status = 200): void {
    this.response.writeHead(status).end(JSON.stringify(body));
  }

  /** A string is sent as it is, so that a frame can be cut. */
  stream(...events: (object | string)[]): this {
    for (const event of events) {
      this.response.write(typeof event === "string" ? event : `data: ${JSON.stringify(event)}\n\n`);
    }
    return this;
  }

  /** Drops the connection, after what was written has left. */
  drop(): void {
    const { socket } = this.response;
    socket?.end(() => socket.destroy());
  }

  /** Lets the app act on the request. Its reply is held until the function that this gives is called. */
  async forward(app: Client): Promise<() => void> {
    const headers = this.key ? { "idempotency-key": this.key } : undefined;
    const response = await app.fetch(this.request.url ?? "", { body: this.body || undefined, headers });
    const body = await response.json();
    return () => this.reply(body, response.status);
  }
}

type Tab = {
  calls: Call[];
  /** The next request whose line matches. With an app, ask before it is made. */
  next(pattern?: RegExp): Promise<Call>;
  setHidden(hidden: boolean): void;
};

/** Stands in for a browser tab during one test. Requests cross a real socket, and go on to `app` unless they are taken. */
export async function openTab(app?: Client): Promise<Tab> {
  const calls: Call[] = [];
  const untaken: Call[] = [];
  const takers = new Map<(call: Call) => void, RegExp>();
  const server = createServer(async (request, response) => {
    const call = new Call(request, await readText(request), response);
    calls.push(call);
    const [take] = [...takers].find(([, pattern]) => pattern.test(call.line)) ?? [];
    if (take) {
      takers.delete(take);
      take(call);
    } else if (app) (await call.forward(app))();
    else untaken.push(call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const realFetch = fetch;
  const document = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("fetch", (url: string, init?: RequestInit) => realFetch(new URL(url, origin), init));
  vi.stubGlobal("document", document);
  vi.stubGlobal("window", new EventTarget());
  onTestFinished(() => {
    vi.unstubAllGlobals();
    server.close().closeAllConnections();
  });

  return {
    calls,
    next: async (pattern = /./) => untaken.shift() ?? new Promise((resolve) => takers.set(resolve, pattern)),
    setHidden(hidden) {
      document.hidden = hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
}
