import { once as nextEvent } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { once } from "@/lib/config/once";

// A schema is a program from outside, so it runs in a worker thread: on the main one it could hold up every stream.

export type JsonSchema = Record<string, unknown>;

const timeLimitMs = 1000;

/**
 * What is wrong with a schema of draft 7 or 2020-12, or with the value that `json` holds. Nothing, if all is well.
 * It never fetches a `$ref`.
 */
export function schemaProblems(userId: string, schema: JsonSchema, json?: string): Promise<string[]> {
  return checker().check(userId, { schema: JSON.stringify(schema), json });
}

type Job = { schema: string; json?: string };

class Checker {
  #worker?: Worker;
  #queue = pLimit(1);
  #queueOf = new Map<string, LimitFunction>();

  /** Each person has one job at most in the common queue, so that people take turns. */
  async check(userId: string, job: Job): Promise<string[]> {
    const own = this.#queueOf.get(userId) ?? pLimit(1);
    this.#queueOf.set(userId, own);
    return own(() => this.#queue(() => this.#run(job)));
  }

  async #run(job: Job): Promise<string[]> {
    this.#worker ??= startWorker();
    const worker = this.#worker;
    try {
      worker.postMessage(job);
      const [problems] = await nextEvent(worker, "message");
      return problems;
    } catch (error) {
      this.#worker = undefined;
      throw error;
    } finally {
      worker.unref();
    }
  }
}

function startWorker(): Worker {
  // The launcher and the routes are bundled into different folders. The name is in package.json's `imports`.
  const require = createRequire(import.meta.url);
  const script = require.resolve(/* turbopackIgnore: true */ "#schema-worker");
  return new Worker(/* turbopackIgnore: true */ script, { workerData: { timeLimitMs }, execArgv: [] });
}

const checker = once("schemaChecker", () => new Checker());
