import type { Client, ClientBase, DatabaseError } from "pg";
import { once } from "@/lib/config/once";
import { unwritableStates } from "./errors";

/** Nothing proves that a full disk has room again, so a failure counts for this long. */
const rememberMs = 3000;

const lastFailure = once("lastFailedWrite", () => ({ at: -Infinity }));

export function watchForFailedWrites(client: ClientBase): void {
  (client as Client).connection.on("errorMessage", ({ code = "" }: DatabaseError) => {
    if (unwritableStates.test(code)) lastFailure().at = performance.now();
  });
}

export function writesAreFailing(): boolean {
  return performance.now() - lastFailure().at < rememberMs;
}

/** In a failover the address may lead to a standby. A connection to it would stay in the pool, with old data. */
export async function refuseStandby(client: ClientBase): Promise<void> {
  const { rows } = await client.query("SELECT pg_is_in_recovery() AS standby");
  if (rows[0].standby) throw Object.assign(new Error("Postgres is a standby."), { code: "ESTANDBY" });
}
