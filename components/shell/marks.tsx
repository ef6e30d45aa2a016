import {
  Circle,
  CircleAlert,
  CircleHelp,
  Hand,
  LoaderCircle,
  type LucideIcon,
  MessageCircleWarning,
} from "lucide-react";
import type { ReactNode } from "react";
import type { ListedConversation } from "@/lib/client";
import type { Mark } from "@/lib/protocol/conversation";

const caution = "size-3.5 text-caution";

export const marks: Record<Mark["state"], { label: string; icon: LucideIcon; look: string }> = {
  answering: { label: "Answering", icon: LoaderCircle, look: "size-3.5 animate-spin text-muted" },
  awaiting_approval: { label: "A tool call needs your approval", icon: Hand, look: caution },
  outcome_unknown: { label: "A tool call's outcome is unknown", icon: CircleHelp, look: caution },
  unfinished: { label: "The answer did not finish", icon: CircleAlert, look: caution },
  message_held: { label: "A queued message was not sent", icon: MessageCircleWarning, look: caution },
  finished: { label: "Finished, and unread", icon: Circle, look: "size-2 fill-current text-accent" },
};

export function MarkIcon({ mark, id }: { mark: Mark; id?: string }): ReactNode {
  const { label, icon: Icon, look } = marks[mark.state];
  return (
    <span id={id} role="img" aria-label={label} title={label} className="grid size-6 shrink-0 place-items-center">
      <Icon className={look} />
    </span>
  );
}

/** Something has happened there that the person has not seen, or an answer cannot go on without them. */
export function isNews(mark: Mark | undefined): mark is Mark {
  return mark !== undefined && (mark.unread || mark.state === "awaiting_approval");
}

/** The start of the tab's title. A break that the person has seen keeps its mark in the sidebar, and is not told here. */
export function titleMarkOf(conversations: ListedConversation[]): string | undefined {
  const news = conversations.map(({ mark }) => mark).filter(isNews);
  const needing = news.filter(({ state }) => state !== "finished").length;
  if (needing > 0) return `(${needing}) Needs you`;
  if (news.length > 0) return `(${news.length}) Finished`;
  return conversations.some(({ mark }) => mark?.state === "answering") ? "Answering" : undefined;
}
