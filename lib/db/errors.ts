import { setTimeout as sleep } from "node:timers/promises";

type DriverCause = { kind?: string; originalCode?: string };
type PrismaError = Error & {
  code?: string;
  cause?: DriverCause;
  meta?: { driverAdapterError?: { cause?: DriverCause } };
};

function driverCause(error: unknown): DriverCause | undefined {
  if (!(error instanceof Error)) return undefined;
  const { name, cause, meta } = error as PrismaError;
  return name === "DriverAdapterError" ? cause : meta?.driverAdapterError?.cause;
}

/** Postgres's own code for a statement that it refused. */
export function sqlState(error: unknown): string | undefined {
  return driverCause(error)?.originalCode;
}

// Connection errors; a server that is starting, stopping or read-only, as in a failover; too many clients; a deadlock;
// a statement, a wait for a lock or a transaction that timed out.
const passingStates = /^(08|57P|25006|53300|40P01|40001|57014|55P03|25P0[34])/;
/** A server that is read-only, is out of disk or memory, or has a failing disk. */
export const unwritableStates = /^(25006|53100|53200|58030)/;
// Prisma's codes for an unreachable server, a closed connection and a transaction that timed out; then the system's and
// Node's. A full disk of ours, and the ERR_ codes for faults in our own code, say nothing of Postgres and will not pass.
const passingCodes = /^(P100[128]|P1017|P202[48]|E(?!RR_|NOSPC|DQUOT|ROFS)[A-Z_]+|ERR_(SOCKET|STREAM|SSL|TLS)_\w+)$/;
// node-postgres gives these no code.
const passingMessages = /Connection terminated|timeout exceeded when trying to connect|is not queryable/;

/** True when Postgres gave no verdict on the statement: it may have been committed, and may be worth sending again. */
export function isOutage(error: unknown): boolean {
  const cause = driverCause(error);
  if (cause?.originalCode) return passingStates.test(cause.originalCode);
  if (cause) return /NotReachable|ConnectionClosed|SocketTimeout|TlsConnection/.test(cause.kind ?? "");
  if (!(error instanceof Error)) return false;
  return passingCodes.test((error as PrismaError).code ?? "") || passingMessages.test(error.message);
}

export function isDatabaseError(error: unknown): boolean {
  if (driverCause(error) !== undefined || isOutage(error)) return true;
  // better-auth wraps what the database threw.
  return error instanceof Error && isDatabaseError(error.cause);
}

/** The write failed for the state that Postgres is in, and not for what was written. */
export function cannotWrite(error: unknown): boolean {
  return isOutage(error) || unwritableStates.test(sqlState(error) ?? "");
}

const retryDelayMs = 200;

/** Repeats `work` until Postgres is back, so `work` must be safe to repeat. */
export function retryDuringOutage<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return retryWhile((error) => isOutage(error) && !signal?.aborted, work);
}

export async function retryWhile<T>(willPass: (error: unknown) => boolean, work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!willPass(error)) throw error;
      await sleep(retryDelayMs);
    }
  }
}
