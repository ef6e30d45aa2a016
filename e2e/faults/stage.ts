import { afterAll, expect } from "vitest";
import { type Client, readEvents } from "@/lib/testing/client";
import type { Exchange } from "@/lib/testing/provider";
import { providerForFile } from "@/lib/testing/round";
import { startToolServer } from "../chaos/tool-server";
import { type App, startApp } from "../support/app";
import type { Env } from "../support/launch";

/** An open event stream, read as it arrives. */
export class Watcher {
  text = "";
  seq = 0;
  /** Resolves when the stream is over: with the attempt's end, or with null if the stream was cut before it. */
  readonly end: Promise<{ status: string; reason: string | null } | null>;

  constructor(response: Response) {
    this.end = this.#read(response);
  }

  sees(text: string): Promise<void> {
    return expect.poll(() => this.text).toBe(text);
  }

  async #read(response: Response): Watcher["end"] {
    try {
      for await (const event of readEvents(response)) {
        this.seq = event.seq;
        if (event.type === "text.delta") this.text += event.delta;
        if (event.type === "snapshot") this.text = event.attempt.text;
        const { status, reason } = event.attempt ?? event;
        if (event.type === "attempt.end" || event.type === "snapshot") return { status, reason };
      }
    } catch {
      // The server was killed.
    }
    return null;
  }
}

export async function watch(client: Client, id: string, after = 0): Promise<Watcher> {
  const response = await client.fetch(`/api/attempts/${id}/events?after=${after}`);
  expect(response.status).toBe(200);
  return new Watcher(response);
}

type Answer = { id: string; exchange: Exchange; watcher: Watcher };

type Stage = {
  start(env?: Env): Promise<App>;
  /** Sends a turn, and leaves the provider silent. */
  ask(client: Client): Promise<Answer>;
  /** Sends a turn, and returns when `viewer` has seen the answer begin with "One ". */
  begin(client: Client, viewer?: Client): Promise<Answer>;
  nextRequest(): Promise<Exchange>;
  /** How often the tools ran for an order. */
  executions(order: string): number;
  /** Tools do not reply until the function that this returns is called. */
  holdTools(): () => void;
};

/** A provider and a tool server that last as long as the test file, and apps that use them. */
export async function setStage(): Promise<Stage> {
  const provider = await providerForFile();
  const executed: string[] = [];
  let held: Promise<void> | undefined;
  const { mcpServers, close } = await startToolServer((order) => executed.push(order) && held);
  afterAll(close);
  const providers = [{ id: "mock", api: "responses", baseUrl: provider.baseUrl, models: ["model"] }];

  async function ask(client: Client, viewer = client): Promise<Answer> {
    const { id } = await client.ask("Hello", "mock/model");
    return { id, exchange: await provider.next(), watcher: await watch(viewer, id) };
  }

  return {
    start: (env) => startApp({ env, yaml: { providers, mcpServers } }),
    ask,
    async begin(client, viewer) {
      const answer = await ask(client, viewer);
      answer.exchange.text("One ");
      await answer.watcher.sees("One ");
      return answer;
    },
    nextRequest: provider.next,
    executions: (order) => executed.filter((other) => other === order).length,
    holdTools() {
      let release = (): void => {};
      held = new Promise((resolve) => (release = resolve));
      return release;
    },
  };
}

export async function expectWhole({ exchange, watcher }: Answer): Promise<void> {
  exchange.text("two").finish();
  expect(await watcher.end).toEqual({ status: "completed", reason: null });
  expect(watcher.text).toBe("One two");
}

export async function expectRefusal(answer: Promise<Response>, status: number, code: string): Promise<void> {
  const response = await answer;
  expect([response.status, (await response.json()).error?.code]).toEqual([status, code]);
  expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(0);
}

export async function health({ url }: { url: string }): Promise<number> {
  const response = await fetch(`${url}/api/health`);
  await response.text();
  return response.status;
}
