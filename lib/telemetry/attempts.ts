import { config } from "@/lib/config";
import type { Attempt } from "@/lib/db/generated/client";
import type { Facts } from "./facts";
import { logError, logger } from "./logger";
import { countAttempt } from "./metrics";
import { traceAttempt } from "./traces";

/** One log line for each attempt that ends and, outside the lab, its metrics and its span. */
export function observeAttempt(
  facts: Facts & { lab: boolean },
  { userId, conversationId, createdAt }: Pick<Attempt, "userId" | "conversationId" | "createdAt">,
): void {
  const { id: attemptId, ...rest } = facts;
  logger().info({ attemptId, userId, ...rest }, "attempt ended");
  if (facts.lab) return;
  const { HOLDFAST_METRICS_TOKEN, OTEL_EXPORTER_OTLP_ENDPOINT } = config().settings;
  Promise.all([
    HOLDFAST_METRICS_TOKEN && countAttempt(facts),
    OTEL_EXPORTER_OTLP_ENDPOINT && traceAttempt(facts, conversationId, createdAt),
  ]).catch((error) => logError("could not observe an attempt", error, { attemptId }));
}
