import { config } from "@/lib/config";
import { type Ended, type Feature, isStaged } from "@/lib/features";
import { factsOf } from "./facts";
import { logError, logger } from "./logger";
import { countAttempt } from "./metrics";
import { traceAttempt } from "./traces";

export const feature: Feature = { afterEnding: observeAttempt };

/** One log line for each attempt that ends and, unless it was staged, its metrics and its span. */
function observeAttempt(ended: Ended): void {
  const { attempt, conversation } = ended;
  const facts = factsOf(ended);
  const staged = isStaged(conversation.origin);
  const { id: attemptId, ...rest } = facts;
  logger().info({ attemptId, userId: conversation.userId, ...rest, lab: staged }, "attempt ended");
  if (staged) return;
  const { HOLDFAST_METRICS_TOKEN, OTEL_EXPORTER_OTLP_ENDPOINT } = config().settings;
  Promise.all([
    HOLDFAST_METRICS_TOKEN && countAttempt(facts),
    OTEL_EXPORTER_OTLP_ENDPOINT && traceAttempt(facts, conversation.id, new Date(attempt.createdAt)),
  ]).catch((error) => logError("could not observe an attempt", error, { attemptId }));
}
