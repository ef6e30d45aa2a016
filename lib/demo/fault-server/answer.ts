import { randomUUID } from "node:crypto";
import type { Api } from "@/lib/config/providers";
import { estimateTokens } from "@/lib/providers/context-window";
import { createWriter } from "@/lib/wire";
import { afterInvoice, beforeInvoice, deltasOf } from "../answers";
import type { Fault, Scenario } from "../scenario";

export type Answer = { steps: string[][]; whole: object; text: string; fault?: Fault };

const invoice = JSON.stringify({ customer: "Acme", amount: 1200, description: "Consulting" });

/** How each dialect marks a tool's result. Inside a JSON string the quotes would be escaped. */
const toolResult = /"role":"tool"|"type":"(function_call_output|tool_result)"/;

/** What the scenario's model says to this request, before its fault. Only the invoice scenarios read the request. */
export function answerTo(request: object, scenario: Scenario, api: Api): Answer {
  const json = JSON.stringify(request);
  const heard = scenario.answer === undefined && toolResult.test(json);
  const calls = scenario.answer === undefined && !heard;
  const text = scenario.answer ?? (heard ? afterInvoice : beforeInvoice);
  const unique = (): string => randomUUID().replaceAll("-", "");
  const writer = createWriter(api, `resp_${unique()}`, { model: scenario.id });
  const steps = [
    writer.start(),
    ...deltasOf(text).map(writer.text),
    calls ? writer.call(`call_${unique().slice(0, 12)}`, "create_invoice", invoice) : [],
    writer.end("completed", { usage: { inputTokens: estimateTokens(json), outputTokens: deltasOf(text).length } }),
  ];
  return {
    steps,
    whole: writer.whole(),
    text,
    fault: Boolean(scenario.afterTool) === heard ? scenario.fault : undefined,
  };
}
