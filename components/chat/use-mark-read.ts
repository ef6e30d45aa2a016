import { useEffect } from "react";
import { useHidden } from "@/components/ui/use-hidden";
import { type ConversationState, changeConversation } from "@/lib/client";

/** Tells the server, and so the person's other devices, that they have seen the attempt `endedId` at the tip. */
export function useMarkRead({ id, readAttemptId, viewing }: ConversationState, endedId: string | undefined): void {
  const hidden = useHidden();
  const unreadId = !hidden && !viewing && endedId !== readAttemptId ? endedId : undefined;
  useEffect(() => {
    // Should this fail, it only stays marked as unread.
    if (id && unreadId) changeConversation(id, { readAttemptId: unreadId }).catch(() => {});
  }, [id, unreadId]);
}
