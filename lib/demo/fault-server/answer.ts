import { randomUUID } from "node:crypto";
import type { Api } from "@/lib/config/providers";
import { estimateTokens } from "@/lib/providers/context-window";
import { createWriter } from "@/lib/wire";
import { afterInvoice, beforeInvoice, deltasOf } from "../answers";
import { announced } from "../faults";
import type { Fault, Scenario } from "../scenario";

/** An `announced` fault is the provider's own ending, and is in the steps already. Any other is yet to strike them. */
export type Answer = { steps: string[][]; whole: object; text: string; fault?: Fault; announced: boolean };

const invoice = JSON.stringify({ customer: "Acme", amount: 1200, description: "Consulting" });

/** How each dialect marks a tool's result. Inside a JSON string the quotes would be escaped. */
const toolResult = /"role":"tool"|"type":"(function_call_output|tool_result)"/;

/** What the scenario's model says to this request. Only the invoice scenarios read the request. */
export function answerTo(request: object, scenario: Scenario, api: Api): Answer {
  const json = JSON.stringify(request);
  const heard = scenario.answer === undefined && toolResult.test(json);
  const calls = scenario.answer === undefined && !heard;
  const text = scenario.answer ?? (heard ? afterInvoice : beforeInvoice);
  const unique = (): string => randomUUID().replaceAll("-", "");
  const fault = Boolean(scenario.afterTool) === heard ? scenario.fault : undefined;
  const ending = fault && announced[fault.kind];
  const deltas = deltasOf(text).slice(0, ending && fault.position);
  const usage = { inputTokens: estimateTokens(json), outputTokens: deltas.length };
  const writer = createWriter(api, `resp_${unique()}`, { model: scenario.id, inputTokens: usage.inputTokens });
  const steps = [
    writer.start(),
    ...deltas.map(writer.text),
    calls ? writer.call(`call_${unique().slice(0, 12)}`, "create_invoice", invoice) : [],
    ending?.(writer, { usage }) ?? writer.end("completed", { usage }),
  ];
  return { steps, whole: writer.whole(), text, fault, announced: ending !== undefined };
}
