import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Passes a database URL's traffic through, so that a test can lose an answer or take the database away. */
export async function startDatabaseProxy(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();
  let away = false;
  let doomed: { pattern: string; lost: () => void } | undefined;

  const server = createServer({ noDelay: true }, (client) => {
    if (away) return void client.destroy();
    const database = connect({ ...target, noDelay: true });
    let lose: (() => void) | undefined;
    sockets.add(client);
    for (const socket of [client, database]) {
      socket.on("error", () => {}).on("close", () => [client.destroy(), database.destroy(), sockets.delete(client)]);
    }
    client.on("data", (bytes) => {
      if (doomed && bytes.includes(doomed.pattern)) [lose, doomed] = [doomed.lost, undefined];
      database.write(bytes);
    });
    database.on("data", (bytes) => {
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
    setAway(value: boolean) {
      away = value;
      if (away) for (const socket of sockets) socket.destroy();
    },
  };
}
