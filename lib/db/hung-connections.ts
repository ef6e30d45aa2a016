import type { Socket } from "node:net";
import pg, { type ClientBase } from "pg";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";

// A connection can die without closing, as when a firewall forgets it. A time limit cannot tell that from a slow
// statement, so after a second of silence Postgres is asked, on a new connection, what it is doing.

const checkMs = 500;
const probeMs = 3000;
const shareMs = 200;

/** What node-postgres's types leave out. */
type Client = ClientBase & { processID: number; readyForQuery: boolean; connection: { stream: Socket } };

/** `working` is false for a backend that is idle, or is waiting for its client. */
type Backend = { pid: number; working: boolean; seconds: number };

/** Closes the connection if it hangs, which fails its statement as an outage, and frees the locks that it held. */
export function dropIfHung(connection: ClientBase): void {
  const client = connection as Client;
  const socket = client.connection.stream;
  const traffic = (): number => socket.bytesRead + socket.bytesWritten;
  let seen = 0;
  socket.setTimeout(checkMs).on("timeout", async () => {
    if (client.readyForQuery) return;
    // The first timeout proves nothing: this process may itself have been held up.
    const suspect = traffic() === seen && !(await isBeingWorkedOn(client.processID));
    if (suspect && traffic() === seen) {
      socket.destroy();
      await terminate(client.processID);
    } else {
      seen = traffic();
      socket.setTimeout(checkMs);
    }
  });
}

async function isBeingWorkedOn(pid: number): Promise<boolean> {
  try {
    const backends = await listBackends();
    const own = backends.find((backend) => backend.pid === pid);
    // A pooler makes up the process id. Behind one, any statement that has run for a while may be ours.
    return own?.working ?? backends.some(({ working, seconds }) => working && seconds > 0.5);
  } catch (error) {
    // A server that has no room for one more connection is there, and busy.
    return (error as pg.DatabaseError).code === "53300";
  }
}

const latestProbe = once("latestProbe", (): { sentAt: number; backends?: Promise<Backend[]> } => ({ sentAt: 0 }));

/** Connections that fall silent together share one probe. An older one may have hung with them, and is not waited for. */
function listBackends(): Promise<Backend[]> {
  const probe = latestProbe();
  if (!probe.backends || performance.now() - probe.sentAt > shareMs) {
    probe.sentAt = performance.now();
    probe.backends = onNewConnection<Backend>(`
      SELECT pid, state NOT LIKE 'idle%' AND wait_event_type IS DISTINCT FROM 'Client' AS working,
        extract(epoch FROM now() - query_start)::float8 AS seconds
      FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user`);
  }
  return probe.backends;
}

/** Postgres has not noticed that its client is gone, and would keep an open transaction's locks for hours. */
async function terminate(pid: number): Promise<void> {
  const sql = `
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE pid = $1 AND datname = current_database() AND wait_event_type = 'Client'`;
  // If Postgres cannot be reached, nobody here is waiting for those locks.
  await onNewConnection(sql, [pid]).catch(() => {});
}

async function onNewConnection<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]> {
  const connectionString = config().settings.DATABASE_URL;
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: probeMs, query_timeout: probeMs });
  // The query in flight rejects with the same error.
  client.on("error", () => {});
  try {
    await client.connect();
    return (await client.query<Row>(sql, values)).rows;
  } finally {
    void client.end();
  }
}
