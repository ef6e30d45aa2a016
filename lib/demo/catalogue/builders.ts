import type { Outcome } from "@/lib/protocol/attempt";
import type { FinalStatus } from "@/lib/protocol/status";
import { deltasOf, lighthouse } from "../answers";
import type { Expected, Fault, Scenario } from "../scenario";

export function first(count: number, answer: string): string {
  return deltasOf(answer).slice(0, count).join("");
}

export function ended(text: string, status: FinalStatus, reason: string): Expected {
  return { text, status, reason, outcome: null, actions: text ? ["retry", "continue"] : ["retry"] };
}

export function completed(text: string, outcome: Outcome = "message"): Expected {
  const actions: Expected["actions"] = text || outcome === "refusal" ? ["retry", "continue"] : ["retry"];
  return { text, status: "completed", reason: null, outcome, actions };
}

export const halfway = 40;
export const half = first(halfway, lighthouse);

/** Most scenarios ask the same question, so that only the fault differs. */
export function asking(
  twist: string,
  kind: Fault["kind"],
  position?: number,
): Pick<Scenario, "prompt" | "answer" | "fault"> {
  return { prompt: `Explain how a lighthouse works, ${twist}.`, answer: lighthouse, fault: { kind, position } };
}

export function inGroup(group: Scenario["group"], members: Omit<Scenario, "group">[]): Scenario[] {
  return members.map((member) => ({ ...member, group }));
}
