import { setTimeout as sleep } from "node:timers/promises";
import { EventSourceParserStream } from "eventsource-parser/stream";

export type Account = { email: string; password: string };

// biome-ignore lint/suspicious/noExplicitAny: tests assert the shape of what the server sends.
type Json = any;

type Init = {
  method?: string;
  json?: unknown;
  body?: BodyInit;
  headers?: Record<string, string>;
  signal?: AbortSignal;
};

/** The data of each frame of an event stream. Leaving the loop closes the connection. */
export async function* readEvents(response: Response): AsyncGenerator<Json> {
  if (!response.ok || !response.body) throw new Error(`No stream: ${response.status} ${await response.text()}`);
  const frames = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of frames) yield JSON.parse(data);
}

/** Speaks to the HTTP API as a script would. With no cookie, it is signed out. */
export class Client {
  constructor(
    readonly url: string,
    readonly cookie = "",
  ) {}

  /** The same session, at another replica or through a proxy. */
  on(url: string): Client {
    return new Client(url, this.cookie);
  }

  /** The raw response, whatever its status. A POST when there is a body. */
  fetch(path: string, { json, body = JSON.stringify(json), headers, ...init }: Init = {}): Promise<Response> {
    return fetch(this.url + path, {
      method: body === undefined ? "GET" : "POST",
      body,
      headers: { cookie: this.cookie, origin: this.url, "content-type": "application/json", ...headers },
      redirect: "manual",
      ...init,
    });
  }

  get<T = Json>(path: string): Promise<T> {
    return this.succeed(path, {});
  }

  post<T = Json>(path: string, json: unknown = {}, headers?: Init["headers"]): Promise<T> {
    return this.succeed(path, { json, headers });
  }

  /** Sends `text` in a new conversation, and gives the attempt. */
  async ask(text: string, model?: string): Promise<Json> {
    const { id } = await this.post("/api/conversations", { title: "Test" });
    return this.post(`/api/conversations/${id}/turns`, { text, model });
  }

  async *events(attemptId: string, after = 0): AsyncGenerator<Json> {
    yield* readEvents(await this.fetch(`/api/attempts/${attemptId}/events?after=${after}`));
  }

  /** Follows an attempt to its end, and gives it as stored. */
  async ended(attemptId: string): Promise<Json> {
    for await (const _event of this.events(attemptId));
    return this.get(`/api/attempts/${attemptId}`);
  }

  private async succeed<T>(path: string, init: Init): Promise<T> {
    const response = await this.fetch(path, init);
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }
}

export async function signIn(url: string, account: Account): Promise<Client> {
  const response = await new Client(url).fetch("/api/auth/sign-in/email", { json: account });
  const body = await response.text();
  if (response.status === 429) {
    await sleep(1000 * Number(response.headers.get("x-retry-after") ?? 1));
    return signIn(url, account);
  }
  if (!response.ok) throw new Error(`Sign-in answered ${response.status}: ${body}`);
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return new Client(url, cookies.join("; "));
}

export const ADMIN: Account = { email: "admin@example.com", password: "correct horse battery" };
