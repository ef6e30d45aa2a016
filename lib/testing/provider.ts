import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { type Api, providerSchema } from "@/lib/config/providers";
import { describeModel } from "@/lib/models/describe";
import type { Model } from "@/lib/providers/types";
import { createWriter } from "@/lib/wire";
import type { WireEnding, Writer } from "@/lib/wire/writer";

let exchanges = 0;

/** One request to the mock provider, which the test answers a step at a time in the dialect that was asked for. */
export class Exchange {
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  /** Resolves when the response is over, whichever side ended it. */
  readonly closed: Promise<void>;
  /** Makes frames without sending them, to send them late, twice or never with `raw`. */
  readonly writer: Writer;
  private started = false;

  constructor(
    request: IncomingMessage,
    // biome-ignore lint/suspicious/noExplicitAny: tests look into request bodies of three shapes
    readonly body: any,
    private readonly response: ServerResponse,
  ) {
    this.url = request.url ?? "";
    this.headers = request.headers;
    this.closed = new Promise((resolve) => response.once("close", resolve));
    const api = this.url.includes("/responses") ? "responses" : this.url.includes("/messages") ? "anthropic" : "chat";
    this.writer = createWriter(api, `resp_mock_${++exchanges}`);
  }

  /** Sends the headers and the opening events. Every step but `raw` does so when it is the first. */
  start(): this {
    if (this.started) return this;
    this.started = true;
    return this.raw(...this.writer.start());
  }

  text(...deltas: string[]): this {
    return this.start().raw(...deltas.flatMap(this.writer.text));
  }

  reasoning(...deltas: string[]): this {
    return this.start().raw(...deltas.flatMap(this.writer.reasoning));
  }

  refusal(delta: string): this {
    return this.start().raw(...this.writer.refusal(delta));
  }

  /** A string is sent as it is, so it can be cut. */
  call(name: string, args: object | string, id = `call_mock_${++exchanges}`): this {
    return this.start().raw(...this.writer.call(id, name, typeof args === "string" ? args : JSON.stringify(args)));
  }

  raw(...chunks: (string | Uint8Array)[]): this {
    if (!this.response.headersSent)
      this.response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    for (const chunk of chunks) this.response.write(chunk);
    return this;
  }

  /** Sends the terminal events and ends the body. */
  finish(ending: WireEnding = "completed", outputTokens?: number): void {
    const usage = outputTokens === undefined ? undefined : { inputTokens: 10, outputTokens };
    this.start()
      .raw(...this.writer.end(ending, { usage }))
      .end();
  }

  /** Ends the body cleanly, with no terminal event. */
  end(): void {
    this.raw().response.end();
  }

  /** Drops the connection in mid-body, after what was written has left. */
  destroy(): void {
    const { socket } = this.response;
    socket?.end(() => socket.destroy());
  }

  /** Answers with one whole body instead of a stream. */
  reply(status: number, body: object | string, headers: Record<string, string> = {}): void {
    this.response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }
}

export type MockProvider = {
  baseUrl: string;
  /** Every model request so far. */
  requests: Exchange[];
  /** The oldest request that no test has taken, as soon as there is one. */
  next(): Promise<Exchange>;
  /** Answers all later requests instead of queueing them, until it is called with nothing. */
  onRequest(handler?: (exchange: Exchange) => void): void;
  /** The model `mock/model` on this server. `settings` are those of a provider in holdfast.yaml. */
  model(api?: Api, settings?: object): Model;
  connections(): number;
  close(): Promise<void>;
};

/** A scriptable provider on a loopback socket. It speaks all three dialects, and lists `models`. */
export async function startProvider({ port = 0, models = [{ id: "model" }] as object[] } = {}): Promise<MockProvider> {
  const requests: Exchange[] = [];
  const untaken: Exchange[] = [];
  const takers: ((exchange: Exchange) => void)[] = [];
  let handler: ((exchange: Exchange) => void) | undefined;
  let connections = 0;

  const server = createServer({ noDelay: true }, async (request, response) => {
    if (request.method === "GET") return void response.end(JSON.stringify({ data: models }));
    const body = await readText(request).catch(() => undefined);
    if (body === undefined) return;
    const exchange = new Exchange(request, JSON.parse(body), response);
    requests.push(exchange);
    const take = takers.shift() ?? handler;
    if (take) take(exchange);
    else untaken.push(exchange);
  });
  server.on("connection", () => connections++);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  return {
    baseUrl,
    requests,
    next: async () => untaken.shift() ?? new Promise((resolve) => takers.push(resolve)),
    onRequest(next) {
      handler = next;
    },
    model: (api = "responses", settings = {}) =>
      describeModel(providerSchema.parse({ id: "mock", api, baseUrl, ...settings }), "model"),
    connections: () => connections,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
