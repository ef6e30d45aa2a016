import type { Status } from "./status";

/** One frame of the activity stream. It is only a hint to read again, and carries no content. */
export type Activity =
  | { type: "conversation.changed" | "conversation.deleted"; conversationId: string }
  | { type: "attempt.changed"; conversationId: string; attemptId: string; status: Status }
  | { type: "projects.changed"; conversationId?: undefined };

/** How often a quiet activity stream sends a comment. */
export const activityKeepAliveMs = 10_000;
