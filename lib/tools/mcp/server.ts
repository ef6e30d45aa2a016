import { setTimeout as sleep } from "node:timers/promises";
import { logError, logger } from "@/lib/telemetry/logger";
import type { Tool, ToolServer } from "../tool";
import type { Connection } from "./connection";
import type { McpServerConfig } from "./section";
import { toTool } from "./to-tool";

const timeoutMs = 5000;

/** One configured server. It connects again whenever it is needed and found gone. */
export class McpServer implements ToolServer {
  readonly id: string;

  #connection: Promise<Connection | null> | undefined;
  #slow = false;
  #closed = new AbortController();

  constructor(private readonly settings: McpServerConfig) {
    this.id = settings.id;
  }

  async tools(): Promise<Tool[] | null> {
    // A server that has kept one answer waiting is not waited for again until it is up.
    const timedOut = sleep(this.#slow ? 0 : timeoutMs, undefined, { ref: false });
    const connection = await Promise.race([this.#connect(), timedOut]);
    if (connection !== null) this.#slow = connection === undefined;
    return connection?.listed.map((listed) => toTool(this.settings, listed, () => this.#connectForCall())) ?? null;
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await (await this.#connection)?.client.close();
  }

  /** A stale connection is found out before the call is sent, while it is still certain that nothing ran. */
  async #connectForCall(): Promise<Connection | null> {
    await (await this.#connect())?.dropIfStale();
    return this.#connect();
  }

  #connect(): Promise<Connection | null> {
    const forget = (): void => {
      if (this.#connection === connecting) this.#connection = undefined;
    };
    const connecting: Promise<Connection | null> =
      this.#connection ??
      // The SDK is loaded only where a server is configured.
      import("./connection")
        .then(({ connect }) =>
          connect(this.settings, this.#closed.signal, () => {
            if (!this.#closed.signal.aborted)
              logger().warn({ toolServer: this.id }, "lost the connection to a tool server");
            forget();
          }),
        )
        .catch((error) => {
          logError("could not connect to a tool server", error, { toolServer: this.id });
          forget();
          return null;
        });
    this.#connection = connecting;
    return connecting;
  }
}
