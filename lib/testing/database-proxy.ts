import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Passes a database URL's traffic through, so that a test can lose an answer, hang a connection or make the database unavailable. */
export async function startDatabaseProxy(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();
  let unavailable = false;
  /** Connections that pass nothing on, not even their closing. */
  const hung = new Set<Socket>();
  let trap: { pattern: string; sprung: () => void } | undefined;
  let doomed: { pattern: string; lost: () => void } | undefined;

  const server = createServer({ noDelay: true }, (client) => {
    if (unavailable) return void client.destroy();
    const database = connect({ ...target, noDelay: true }).unref();
    let lose: (() => void) | undefined;
    sockets.add(client);
    for (const socket of [client, database]) {
      socket.on("error", () => {});
      socket.on("close", () => [sockets.delete(client), hung.has(client) || [client.destroy(), database.destroy()]]);
    }
    client.on("data", (bytes) => {
      if (hung.has(client)) return;
      if (trap && bytes.includes(trap.pattern)) {
        hung.add(client);
        trap.sprung();
        trap = undefined;
        // Without its closing Sync message, Postgres runs the statement, keeps its locks, and waits.
        return void database.write(bytes.subarray(0, -5));
      }
      if (doomed && bytes.includes(doomed.pattern)) [lose, doomed] = [doomed.lost, undefined];
      database.write(bytes);
    });
    database.on("data", (bytes) => {
      if (hung.has(client)) return;
      if (!lose) return void client.write(bytes);
      // ReadyForQuery: the statement is over, and committed.
      if (bytes.includes("Z\0\0\0\x05I")) [client.destroy(), lose()];
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.href,
    /** Lets the next statement that holds `pattern` commit, and then drops the connection in place of its answer. */
    loseAnswerTo: (pattern: string) => new Promise<void>((lost) => (doomed = { pattern, lost })),
    /** The next connection to send `pattern` hangs in that statement, with its locks held. */
    hangAt: (pattern: string) => new Promise<void>((sprung) => (trap = { pattern, sprung })),
    /** Every connection that is open now hangs for good. New ones work. */
    hangAll() {
      for (const socket of sockets) hung.add(socket);
    },
    setUnavailable(value: boolean) {
      unavailable = value;
      if (unavailable) for (const socket of sockets) socket.destroy();
    },
  };
}
