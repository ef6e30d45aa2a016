import { useEffect } from "react";
import type { ConversationState } from "@/lib/client/conversation-store";

const checksAfterMs = [500, 1500, 3000, 6000, 12_000, 20_000, 32_000];

/** A title is generated after the answer's stream has closed, so the page asks for it a few times. */
export function useGeneratedTitle({ titlePending, turns }: ConversationState, refresh: () => void): void {
  const due = titlePending && turns.some(({ attempts }) => attempts.some(({ status }) => status === "completed"));
  useEffect(() => {
    const timers = due ? checksAfterMs.map((ms) => setTimeout(refresh, ms)) : [];
    return () => timers.forEach(clearTimeout);
  }, [due, refresh]);
}
