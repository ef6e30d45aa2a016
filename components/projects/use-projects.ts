import { useSearchParams } from "next/navigation";
import useSWR from "swr";
import type { PresetList } from "@/lib/instructions/schemas";
import type { Project, ProjectList } from "@/lib/protocol/project";

export const projectsPath = "/api/projects";

export function useProjects(): Project[] | undefined {
  return useSWR<ProjectList>(projectsPath).data?.projects;
}

type Start = { title: string; projectId?: string; presetId?: string; model?: string };

/** What a conversation begins with, while it `isNew` and the address names a project. */
export function useProjectStart(isNew: boolean): Start {
  const projectId = useSearchParams().get("project");
  const project = useProjects()?.find(({ id }) => id === projectId);
  const preset = useSWR<PresetList>("/api/presets").data?.presets.find(({ id }) => id === project?.presetId);
  if (!isNew || !project) return { title: "New conversation" };
  return {
    title: `New conversation in ${project.name}`,
    projectId: project.id,
    presetId: preset?.id,
    model: preset?.model ?? undefined,
  };
}
