import { Fragment, type ReactNode } from "react";
import { ProjectList } from "@/components/projects/project-list";
import { groupBy } from "@/components/ui/group-by";
import { ConversationRow, ListEnd } from "./conversation-row";
import { headingOf } from "./date-groups";
import type { Conversations } from "./use-conversations";

export function ConversationList({ list }: { list: Conversations }): ReactNode {
  const { conversations } = list;
  const outsideProjects = conversations?.filter(({ pinned, projectId }) => pinned || !projectId) ?? [];
  return (
    <div tabIndex={-1} className="outline-none mt-1 min-h-0 flex-1 overflow-y-auto px-2 pb-2 text-sm">
      <ProjectList recent={conversations ?? []} />
      {groupBy(outsideProjects, headingOf).map(([heading, group]) => (
        <Fragment key={heading}>
          <h2 className="px-2.5 pt-4 pb-1.5 font-medium text-muted text-xs">{heading}</h2>
          <ul aria-label={heading}>
            {group.map((conversation) => (
              <ConversationRow key={conversation.id} conversation={conversation} />
            ))}
          </ul>
        </Fragment>
      ))}
      {conversations?.length === 0 && <p className="px-2.5 py-4 text-[13px] text-muted">No conversations yet.</p>}
      <ListEnd {...list} />
    </div>
  );
}
