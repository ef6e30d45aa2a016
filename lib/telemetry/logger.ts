import { type Logger, pino } from "pino";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import { sqlState } from "@/lib/db/errors";

export const logger = once("logger", (): Logger => pino({ level: config().settings.HOLDFAST_LOG_LEVEL }));

/** An error's message may quote a prompt, an answer or a key. Its name, code and frames cannot. */
export function logError(what: string, error: unknown, ids: Record<string, string> = {}): void {
  const { name, message, stack, code }: NodeJS.ErrnoException = error instanceof Error ? error : new Error();
  const frames = stack
    ?.replace(message, "")
    .split("\n")
    .filter((line) => /^\s+at /.test(line));
  logger().error({ ...ids, error: name, code: sqlState(error) ?? code, frames: frames?.slice(0, 6) }, what);
}
