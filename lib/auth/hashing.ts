import * as scrypt from "better-auth/crypto";
import pLimit from "p-limit";
import { once } from "@/lib/config/once";
import { ApiError } from "@/lib/protocol/error";

const maxWaiting = 300;

/** Hashes get two of Node's four worker threads. Opening a connection, to Postgres or to a provider, needs one too. */
const queue = once("hashing", () => pLimit(2));

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (queue().activeCount + queue().pendingCount >= maxWaiting) {
    throw new ApiError(503, "overloaded", "Too many people are signing in at once. Try again shortly.", 5);
  }
  return queue()(work);
}

export const hashing = {
  hash: (password: string): Promise<string> => inTurn(() => scrypt.hashPassword(password)),
  verify: (given: { hash: string; password: string }): Promise<boolean> => inTurn(() => scrypt.verifyPassword(given)),
};
