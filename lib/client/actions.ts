import type { Attempt } from "@/lib/protocol/attempt";
import { request } from "./request";

export type Decision = "approve" | "deny" | "rerun" | "happened" | "did_not_happen";

export function stopAttempt(id: string): Promise<Attempt> {
  return request(`/api/attempts/${id}/stop`, { body: {} });
}

/** Gives the person's word on a tool call that waits for approval, or whose outcome is unknown. */
export function decideToolCall(id: string, decision: Decision): Promise<Attempt> {
  return decision === "happened" || decision === "did_not_happen"
    ? request(`/api/tool-calls/${id}/resolve`, { body: { happened: decision === "happened" } })
    : request(`/api/tool-calls/${id}/${decision}`, { body: {} });
}
