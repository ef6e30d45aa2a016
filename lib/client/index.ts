// `holdfast-chat/client`. Our own pages reach the server through this alone. Only types come from the zod schemas.

export type { Action, Attempt, Diagnostics, Effort, Outcome, Recovery, Source, ToolCall } from "@/lib/protocol/attempt";
export { chainOf } from "@/lib/protocol/branch";
export type { Conversation, ModelList, Place, Turn } from "@/lib/protocol/conversation";
export { ApiError, isApiError } from "@/lib/protocol/error";
export type { AttemptEvent } from "@/lib/protocol/events";
export { type AttemptState, reduce } from "@/lib/protocol/reduce";
export { isFinal, type Status } from "@/lib/protocol/status";
export { changeConversation, type Decision, decideToolCall, deleteConversation, stopAttempt } from "./actions";
export { ActivityStore } from "./activity";
export { AttemptStore, type WatchedAttempt } from "./attempt-store";
export { backoffMs, pause } from "./backoff";
export { placeQuery, selectBranch, tipOf } from "./branch";
export { announceChange, onReconnect, readOnChange } from "./changes";
export { HoldfastTransport } from "./chat-transport";
export {
  type ConversationState,
  ConversationStore,
  type FollowUp,
  type NewTurn,
  type Visit,
} from "./conversation-store";
export { type ListedConversation, type ListState, ListStore } from "./list-store";
export { readEvents } from "./read-events";
export { errorOf, isRefusal, request, type Server, unreachableMessage } from "./request";
export type { AnswerMetadata } from "./ui-messages";
export { useAttempt } from "./use-attempt";
