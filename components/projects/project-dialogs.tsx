import type { ReactNode } from "react";
import useSWR from "swr";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import { announceChange, changeConversation, request } from "@/lib/client";
import type { PresetList } from "@/lib/instructions/schemas";
import type { Project } from "@/lib/protocol/project";
import { projectsPath, useProjects } from "./use-projects";

type Props = { project?: Project; onClose: () => void };

export function ProjectDialog({ project, onClose }: Props): ReactNode {
  const presets = useSWR<PresetList>("/api/presets").data?.presets;
  const save = async ({ name, presetId = project?.presetId ?? "" }: Record<string, string>): Promise<void> => {
    await request(projectsPath + (project ? `/${project.id}` : ""), { body: { name, presetId: presetId || null } });
    announceChange(null);
    onClose();
  };
  return (
    <FormDialog title={project ? "Edit project" : "New project"} submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name">
        <Input name="name" dir="auto" required maxLength={80} autoComplete="off" defaultValue={project?.name} />
      </Field>
      {presets && (
        <Field label="Preset" hint="New conversations in the project begin with it.">
          <Select name="presetId" defaultValue={project?.presetId ?? ""}>
            <option value="">None</option>
            {presets.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}

export function DeleteProjectDialog({ project, onClose }: Required<Props>): ReactNode {
  const remove = async (): Promise<void> => {
    await request(`${projectsPath}/${project.id}`, { method: "DELETE" });
    announceChange(null);
    onClose();
  };
  return (
    <FormDialog
      title={`Delete “${project.name}”?`}
      lead="Its conversations are kept."
      submit="Delete"
      onSubmit={remove}
      onClose={onClose}
    />
  );
}

export function MoveDialog({
  ids,
  onMoved,
  onClose,
}: {
  ids: string[];
  onMoved: () => void;
  onClose: () => void;
}): ReactNode {
  const projects = useProjects() ?? [];
  const move = async ({ projectId }: Record<string, string>): Promise<void> => {
    for (const id of ids) await changeConversation(id, { projectId: projectId || null });
    onMoved();
  };
  const title = ids.length === 1 ? "Move conversation" : `Move ${ids.length} conversations`;
  return (
    <FormDialog title={title} submit="Move" onSubmit={move} onClose={onClose}>
      <Field label="Project" hint={projects.length === 0 ? "Make one with the plus beside Projects." : undefined}>
        <Select name="projectId">
          {projects.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          <option value="">No project</option>
        </Select>
      </Field>
    </FormDialog>
  );
}
