import type { BasicTracerProvider } from "@opentelemetry/sdk-trace-base";
import { config } from "@/lib/config";
import { once } from "@/lib/config/once";
import type { Facts } from "./facts";
import { logError } from "./logger";

/** It is not registered globally: Next would then trace requests too, and an address can hold a search for chat text. */
const provider = once("tracerProvider", async (): Promise<BasicTracerProvider> => {
  const [{ BasicTracerProvider, BatchSpanProcessor }, { OTLPTraceExporter }, resources] = await Promise.all([
    import("@opentelemetry/sdk-trace-base"),
    import("@opentelemetry/exporter-trace-otlp-proto"),
    import("@opentelemetry/resources"),
  ]);
  const url = `${config().settings.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/$/, "")}/v1/traces`;
  return new BasicTracerProvider({
    resource: resources
      .resourceFromAttributes({ "service.name": "holdfast" })
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter({ url }))],
  });
});

/** The span is made when the attempt ends, because the process that ends it may not be the one that began it. */
export async function traceAttempt(facts: Facts, conversationId: string, startTime: Date): Promise<void> {
  const endTime = new Date();
  const { SpanKind, SpanStatusCode } = await import("@opentelemetry/api");
  const [providerId, model] = facts.model.split(/\/(.*)/);
  const broken = facts.status === "interrupted" || facts.status === "failed_before_output";
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": providerId,
    "gen_ai.request.model": model,
    "gen_ai.conversation.id": conversationId,
    "gen_ai.response.id": facts.responseId ?? undefined,
    "gen_ai.response.finish_reasons": facts.terminalType ? [facts.terminalType] : undefined,
    "gen_ai.usage.input_tokens": facts.inputTokens,
    "gen_ai.usage.output_tokens": facts.outputTokens,
    "error.type": broken ? (facts.problem ?? facts.reason ?? undefined) : undefined,
    "holdfast.attempt.id": facts.id,
    "holdfast.attempt.kind": facts.kind,
    "holdfast.attempt.status": facts.status,
    "holdfast.attempt.reason": facts.reason ?? facts.outcome ?? undefined,
    "holdfast.attempt.characters": facts.characters,
    "holdfast.attempt.first_delta_ms": facts.firstDeltaMs ?? undefined,
    "holdfast.attempt.silence_ms": facts.silenceMs ?? undefined,
    "holdfast.usage.estimated": facts.estimated,
  };
  const tracer = (await provider()).getTracer("holdfast");
  const span = tracer.startSpan(`chat ${model}`, { kind: SpanKind.CLIENT, startTime, attributes });
  if (broken) span.setStatus({ code: SpanStatusCode.ERROR });
  span.end(endTime);
}

/** Sends the spans that are waiting for their batch, before the process exits. */
export async function flushTraces(): Promise<void> {
  if (!config().settings.OTEL_EXPORTER_OTLP_ENDPOINT) return;
  await (await provider()).forceFlush().catch((error) => logError("could not send the last spans", error));
}
