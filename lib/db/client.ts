import { PrismaPg } from "@prisma/adapter-pg";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { type Prisma, PrismaClient } from "./generated/client";
import { keepsPlans, statementName } from "./prepared";

/** The client, or a transaction of it. */
export type Queryable = Prisma.TransactionClient;

export const db = once("db", () => connect(config().settings.HOLDFAST_POOL_SIZE));

/**
 * A connection each for the writer and the heartbeat. Behind a queue of requests, a healthy process would look dead.
 * The commit's plan is kept, so it must not be the scan that suits a table which is still small. The penalty for scans
 * would set off the compiler.
 */
export const reservedDb = once("reservedDb", () =>
  connect(2, keepsPlans() ? "-c enable_seqscan=off -c jit=off" : undefined),
);

function connect(connections: number, options?: string): PrismaClient {
  const pool = {
    connectionString: config().settings.DATABASE_URL,
    options,
    max: connections,
    connectionTimeoutMillis: 5000,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
  };
  const adapter = new PrismaPg(pool, { statementNameGenerator: statementName });
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 10_000, timeout: 30_000 } });
}
