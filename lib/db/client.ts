import { PrismaPg } from "@prisma/adapter-pg";
import type { ClientBase } from "pg";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { type Prisma, PrismaClient } from "./generated/client";
import { dropIfHung } from "./hung-connections";
import { detectPooler, forbidScans, statementName } from "./prepared-statements";
import { refuseStandby, watchForFailedWrites } from "./writability";

/** The client, or a transaction of it. */
export type Queryable = Prisma.TransactionClient;

export const db = once("db", () => connect(config().settings.HOLDFAST_POOL_SIZE));

/** A connection each for the writer and the heartbeat. Behind a queue of requests, a healthy process would look dead. */
export const reservedDb = once("reservedDb", () => connect(2, forbidScans));

function connect(connections: number, configure?: typeof forbidScans): PrismaClient {
  const pool = {
    connectionString: config().settings.DATABASE_URL,
    async onConnect(client: ClientBase): Promise<void> {
      dropIfHung(client);
      watchForFailedWrites(client);
      await refuseStandby(client);
      await detectPooler(client);
      await configure?.(client);
    },
    max: connections,
    connectionTimeoutMillis: 5000,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
  };
  const adapter = new PrismaPg(pool, { statementNameGenerator: statementName });
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 10_000, timeout: 30_000 } });
}
