import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef } from "react";
import { endingLine } from "@/components/attempt/ending";
import { brand } from "@/components/brand";
import { type ListedConversation, request } from "@/lib/client";
import type { Attempt } from "@/lib/protocol/attempt";
import type { Mark } from "@/lib/protocol/conversation";
import { isNews, marks } from "./marks";

const setting = "notify";

export function notificationsAreOn(): boolean {
  return localStorage.getItem(setting) !== null && window.Notification?.permission === "granted";
}

/** The choice belongs to this browser, as its permission does. */
export async function setNotifications(on: boolean): Promise<void> {
  if (!on) return localStorage.removeItem(setting);
  if ((await window.Notification?.requestPermission()) !== "granted") {
    throw new Error(
      "This browser does not allow notifications here. They need HTTPS, and its permission for this site.",
    );
  }
  localStorage.setItem(setting, "on");
}

/** Notifies of each piece of news in the list, once, if the person is `away` when it comes. */
export function useNotifications(conversations: ListedConversation[] | undefined, away: boolean): void {
  const router = useRouter();
  const before = useRef<Set<string>>(undefined);
  const notify = useEffectEvent(async ({ id, headAttemptId, mark }: ListedConversation) => {
    if (!away || !mark || !notificationsAreOn()) return;
    // No title either: it is made from the conversation's words, and a locked screen would show it.
    const body = await outcomeOf(mark, headAttemptId);
    const notification = new Notification(brand.name, { body, tag: `${headAttemptId} ${mark.state}` });
    notification.onclick = () => {
      window.focus();
      router.push(`/c/${id}`);
      notification.close();
    };
  });

  useEffect(() => {
    if (!conversations) return;
    const keyOf = ({ headAttemptId, mark }: ListedConversation): string => `${headAttemptId} ${mark?.state}`;
    const news = conversations.filter(({ mark }) => isNews(mark));
    const fresh = news.filter((listed) => before.current && !before.current.has(keyOf(listed)));
    before.current = new Set(news.map(keyOf));
    // The sidebar and the title still tell, should one fail.
    void Promise.allSettled(fresh.map((listed) => notify(listed)));
  }, [conversations]);
}

async function outcomeOf({ state }: Mark, attemptId: string | null): Promise<string> {
  if (state !== "finished" && state !== "unfinished") return `${marks[state].label}.`;
  const ending = endingLine(await request<Attempt>(`/api/attempts/${attemptId}`));
  return ending ? `${ending.title}.` : "The answer is finished.";
}
