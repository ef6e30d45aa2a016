import { PrismaPg } from "@prisma/adapter-pg";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { type Prisma, PrismaClient } from "./generated/client";

/** The client, or a transaction of it. */
export type Queryable = Prisma.TransactionClient;

export const db = once("db", (): PrismaClient => {
  const { DATABASE_URL, HOLDFAST_POOL_SIZE } = config().settings;
  const adapter = new PrismaPg({
    connectionString: DATABASE_URL,
    max: HOLDFAST_POOL_SIZE,
    connectionTimeoutMillis: 5000,
    idleTimeoutMillis: 300_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
  });
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 10_000, timeout: 30_000 } });
});
