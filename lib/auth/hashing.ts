import * as scrypt from "better-auth/crypto";
import { once } from "@/lib/config/once";
import { ApiError } from "@/lib/protocol/error";

const maxWaiting = 300;

/** Hashes get two of Node's four worker threads. Opening a connection, to Postgres or to a provider, needs one too. */
const pool = once("hashing", () => ({
  lanes: [Promise.resolve(), Promise.resolve()] as Promise<unknown>[],
  waiting: 0,
}));

async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const state = pool();
  if (state.waiting >= maxWaiting) {
    throw new ApiError(503, "overloaded", "Too many people are signing in at once. Try again shortly.", 5);
  }
  state.waiting++;
  const turn = Promise.allSettled([state.lanes.shift()]).then(work);
  state.lanes.push(turn);
  return turn.finally(() => state.waiting--);
}

export const hashing = {
  hash: (password: string): Promise<string> => inTurn(() => scrypt.hashPassword(password)),
  verify: (given: { hash: string; password: string }): Promise<boolean> => inTurn(() => scrypt.verifyPassword(given)),
};
