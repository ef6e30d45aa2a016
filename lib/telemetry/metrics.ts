import type { Counter, Gauge, Histogram, Registry } from "prom-client";
import { once } from "@/lib/config/once";
import type { Facts } from "./facts";
import { timeBoundsMs } from "./time-bounds";

/** Every other label has a fixed set of values. */
const maxModels = 100;

type Metrics = { registry: Registry; models: Set<string> } & Record<"firstDelta" | "silence", Histogram> &
  Record<"attempts" | "turns" | "recoveries" | "interrupted" | "empty" | "continues" | "reused" | "tokens", Counter> &
  Record<"live" | "streams", Gauge>;

const metrics = once("metrics", async (): Promise<Metrics> => {
  const { Counter, Gauge, Histogram, Registry, collectDefaultMetrics } = await import("prom-client");
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const counter = (name: string, help: string, ...labels: string[]): Counter =>
    new Counter({ name: `holdfast_${name}_total`, help, labelNames: ["model", ...labels], registers });
  const buckets = timeBoundsMs.map((ms) => ms / 1000);
  const histogram = (name: string, help: string): Histogram =>
    new Histogram({ name: `holdfast_${name}_seconds`, help, labelNames: ["model"], buckets, registers });
  return {
    registry,
    models: new Set(),
    attempts: counter("attempts", "Attempts that ended.", "status", "reason"),
    turns: counter("turns", "Turns, by how their first attempt ended; and again as `recovered`.", "outcome"),
    recoveries: counter("recoveries", "Attempts that the server began, by how they ended.", "status"),
    interrupted: counter("interrupted_with_text", "Attempts that broke after some of their text had arrived."),
    empty: counter("completed_empty", "Attempts that completed with no text, refusal or tool call."),
    continues: counter("continues", "Continuations, by how they ended.", "status"),
    reused: counter("tool_calls_reused", "Tool calls answered from the ledger, without running."),
    tokens: counter("tokens", "Tokens, estimates included.", "direction"),
    firstDelta: histogram("first_delta", "The wait for the first delta."),
    silence: histogram("last_delta_to_end", "From the last delta to the end."),
    live: new Gauge({ name: "holdfast_live_attempts", help: "Attempts that this process is running.", registers }),
    streams: new Gauge({ name: "holdfast_open_streams", help: "Event streams open on this process.", registers }),
  };
});

export async function countAttempt(facts: Facts): Promise<void> {
  const { models, attempts, turns, recoveries, interrupted, empty, continues, reused, tokens, firstDelta, silence } =
    await metrics();
  if (models.size < maxModels) models.add(facts.model);
  const model = models.has(facts.model) ? facts.model : "other";
  const { status, outcome } = facts;
  attempts.inc({ model, status, reason: facts.reason ?? outcome ?? "" });
  // Adding zero makes the series exist, so that `rate` sees its first real step.
  interrupted.inc({ model }, Number(status === "interrupted" && facts.characters > 0));
  empty.inc({ model }, Number(outcome === "empty"));
  reused.inc({ model }, facts.reusedCalls);
  tokens.inc({ model, direction: "input" }, facts.inputTokens);
  tokens.inc({ model, direction: "output" }, facts.outputTokens);
  if (facts.turn) turns.inc({ model, outcome: facts.turn });
  if (facts.automatic) recoveries.inc({ model, status });
  if (facts.continues) continues.inc({ model, status });
  if (facts.firstDeltaMs !== null) firstDelta.observe({ model }, facts.firstDeltaMs / 1000);
  if (facts.silenceMs !== null) silence.observe({ model }, facts.silenceMs / 1000);
}

export async function scrape(load: { liveAttempts: number; openStreams: number }): Promise<Response> {
  const { registry, live, streams } = await metrics();
  live.set(load.liveAttempts);
  streams.set(load.openStreams);
  const headers = { "Content-Type": registry.contentType, "Cache-Control": "no-store" };
  return new Response(await registry.metrics(), { headers });
}
