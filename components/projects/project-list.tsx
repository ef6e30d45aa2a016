import { Ellipsis, Folder, FolderOpen, Pencil, Plus, SquarePen, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { mutate } from "swr";
import { useShell } from "@/components/shell/context";
import { ConversationRow, ListEnd } from "@/components/shell/conversation-row";
import { isNews, MarkIcon } from "@/components/shell/marks";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { type ListedConversation, ListStore, readOnChange } from "@/lib/client";
import type { Project } from "@/lib/protocol/project";
import { projectsPath, useProjects } from "./use-projects";

/** `recent` has the marks that a closed project shows for its conversations. */
export function ProjectList({ recent }: { recent: ListedConversation[] }): ReactNode {
  const { open } = useShell();
  const projects = useProjects() ?? [];
  useEffect(() => {
    const listening = new AbortController();
    // A change of projects is announced as one that may concern anything.
    readOnChange(
      () => false,
      () => mutate(projectsPath).then(() => true),
      listening.signal,
    );
    return () => listening.abort();
  }, []);
  return (
    <>
      <div className="flex items-center justify-between pt-2 pl-2.5">
        <h2 className="font-medium text-muted text-xs">Projects</h2>
        <IconButton label="New project" icon={Plus} onClick={() => open({ name: "project" })} />
      </div>
      {projects.length > 0 && (
        <ul aria-label="Projects">
          {projects.map((project) => (
            <ProjectRow
              key={project.id}
              project={project}
              recent={recent.filter(({ projectId }) => projectId === project.id)}
            />
          ))}
        </ul>
      )}
    </>
  );
}

function ProjectRow({ project, recent }: { project: Project; recent: ListedConversation[] }): ReactNode {
  const { open, setSidebar, openBranch } = useShell();
  const router = useRouter();
  const [chosen, setChosen] = useState<boolean>();
  const expanded = chosen ?? recent.some(({ id }) => id === openBranch?.conversationId);
  const marks = recent.flatMap(({ mark }) => mark ?? []);
  const mark = expanded ? undefined : (marks.find(isNews) ?? marks[0]);
  const Icon = expanded ? FolderOpen : Folder;
  const begin = (): void => {
    setSidebar(null);
    router.push(`/?project=${project.id}`);
  };
  return (
    <li>
      <div className="group flex items-center rounded-lg transition hover:bg-wash">
        <button
          type="button"
          aria-expanded={expanded}
          onClick={() => setChosen(!expanded)}
          className="flex h-9 min-w-0 flex-1 items-center gap-2.5 rounded-lg pl-2.5 -outline-offset-2"
        >
          <Icon className="size-4 shrink-0 text-muted" /> <bdi className="truncate">{project.name}</bdi>
        </button>
        <Menu
          trigger={
            <IconButton
              label={`Options for ${project.name}`}
              icon={Ellipsis}
              className="-outline-offset-2 pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100"
            />
          }
        >
          <MenuItem icon={SquarePen} onClick={begin}>
            New conversation
          </MenuItem>
          <MenuItem icon={Pencil} onClick={() => open({ name: "project", project })}>
            Edit project
          </MenuItem>
          <MenuItem icon={Trash2} onClick={() => open({ name: "delete project", project })}>
            Delete project
          </MenuItem>
        </Menu>
        {mark && <MarkIcon mark={mark} />}
      </div>
      {expanded && <Conversations project={project} onBegin={begin} />}
    </li>
  );
}

function Conversations({ project, onBegin }: { project: Project; onBegin: () => void }): ReactNode {
  const [store] = useState(() => new ListStore(project.id));
  const list = useSyncExternalStore(store.subscribe, store.get, store.get);
  return (
    <div className="ml-4.5 border-l pl-1.5">
      <button
        type="button"
        onClick={onBegin}
        className="h-9 w-full truncate rounded-lg pl-2.5 text-left text-muted -outline-offset-2 transition hover:bg-wash"
      >
        New in this project
      </button>
      <ul aria-label={project.name}>
        {list.conversations?.map((conversation) => (
          <ConversationRow key={conversation.id} conversation={conversation} />
        ))}
      </ul>
      <ListEnd {...list} refresh={store.refresh} loadOlder={store.loadOlder} />
    </div>
  );
}
