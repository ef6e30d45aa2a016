import type { Attempt } from "@/lib/protocol/attempt";
import type { Conversation } from "@/lib/protocol/conversation";
import type { ApiError } from "@/lib/protocol/error";
import { announceChange } from "./changes";
import { request, type Server } from "./request";

export type Decision = "approve" | "deny" | "rerun" | "happened" | "did_not_happen";

export function stopAttempt(id: string, server?: Server): Promise<Attempt> {
  return request(`/api/attempts/${id}/stop`, { body: {}, server });
}

/** Gives the person's word on a tool call that waits for approval, or whose outcome is unknown. */
export function decideToolCall(
  id: string,
  decision: Decision,
  rerun: { reruns?: number; anyway?: boolean } = {},
  server?: Server,
): Promise<Attempt> {
  return decision === "happened" || decision === "did_not_happen"
    ? request(`/api/tool-calls/${id}/resolve`, { body: { happened: decision === "happened" }, server })
    : request(`/api/tool-calls/${id}/${decision}`, { body: decision === "rerun" ? rerun : {}, server });
}

export async function changeConversation(
  id: string,
  changes: Partial<Pick<Conversation, "title" | "pinned" | "archived" | "projectId" | "readAttemptId">>,
  server?: Server,
): Promise<void> {
  await request(`/api/conversations/${id}`, { body: changes, server });
  announceChange(id);
}

/** One that is gone already is no error, so that deleting several can be tried again. */
export async function deleteConversation(id: string, server?: Server): Promise<void> {
  await request(`/api/conversations/${id}`, { method: "DELETE", server }).catch((error: ApiError) => {
    if (error.status !== 404) throw error;
  });
  announceChange(id);
}
