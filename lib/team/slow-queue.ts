import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { ApiError } from "@/lib/protocol/error";

/** Half of the pool always stays for the quick statements that every request makes. */
const processQueue = once("slowQueue", () => pLimit(Math.floor(config().settings.HOLDFAST_POOL_SIZE / 2)));

const personalQueues = once(
  "slowQueue.personal",
  () => new LRUCache<string, LimitFunction>({ max: 10_000, memoMethod: () => pLimit(1) }),
);

/**
 * Runs database work that may hold a connection for long. A person's work goes one piece at a time, so however much
 * they ask for, only one piece of it stands before anybody else's. Waiting holds no connection, and nothing is
 * refused. `work` must not call this again, or it would wait for itself.
 *
 * Work whose `signal` has aborted by its turn is dropped.
 */
export function inSlowQueue<T>(userId: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const unlessLeft = (next: () => Promise<T>) => async (): Promise<T> => {
    if (signal?.aborted) throw callerLeft();
    return next();
  };
  const personalQueue = personalQueues().memo(userId);
  return personalQueue(unlessLeft(() => processQueue()(unlessLeft(work))));
}

/** Nobody receives it. As an `ApiError` it stays out of the log. */
export function callerLeft(): ApiError {
  return new ApiError(499, "caller_left", "The connection closed before the answer was ready.");
}
