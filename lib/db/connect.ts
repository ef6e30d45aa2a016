import pg from "pg";
import { SetupError } from "@/lib/config/setup-error";

export const OLDEST_POSTGRES = 15;

function adviceFor({ code = "", message }: NodeJS.ErrnoException): string {
  if (code === "3D000") return "Create that database, or correct its name in DATABASE_URL.";
  if (/certificate/i.test(message)) {
    return "Use the host name on its certificate, and name its authority in DATABASE_URL: ?sslmode=verify-full&sslrootcert=/path/to/ca.pem.";
  }
  if (/no encryption|SSL/.test(message))
    return "Make sslmode in DATABASE_URL agree with the server (verify-full or disable).";
  if (code.startsWith("28") || /password/i.test(message)) return "Correct the user and password in DATABASE_URL.";
  return "Check that Postgres is running there and that DATABASE_URL is right, or unset it to use a private Postgres.";
}

async function refuseUnfit(client: pg.Client): Promise<void> {
  const { rows } = await client.query(
    "SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::int / 10000 AS major",
  );
  const { encoding, major } = rows[0];
  if (major < OLDEST_POSTGRES) {
    throw new SetupError(`The database is Postgres ${major}. Holdfast needs ${OLDEST_POSTGRES} or newer.`);
  }
  if (encoding !== "UTF8") {
    throw new SetupError(
      `The database's encoding is ${encoding}, which cannot hold every answer. ` +
        "Use one made with: CREATE DATABASE holdfast ENCODING 'UTF8' TEMPLATE template0",
    );
  }
}

/** One connection outside the pool, for start-up: whatever is wrong with the database is said in plain words. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
    // The query in flight rejects with the same error.
    client.on("error", () => {});
    await client.connect();
  } catch (thrown) {
    await client?.end();
    const error = thrown as NodeJS.ErrnoException;
    const place = client ? ` at ${client.host}:${client.port}` : "";
    throw new SetupError(`Cannot connect to the database${place}: ${error.message || error.code}. ${adviceFor(error)}`);
  }
  try {
    await refuseUnfit(client);
    return await work(client);
  } finally {
    await client.end();
  }
}
