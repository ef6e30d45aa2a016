import { db } from "@/lib/db/client";
import { usableBy } from "@/lib/instructions/presets";
import { ApiError, notFound } from "@/lib/protocol/error";
import type { Project, ProjectInput } from "@/lib/protocol/project";

const maxPerPerson = 200;
const select = { id: true, name: true, presetId: true };

export function listProjects(userId: string): Promise<Project[]> {
  return db().project.findMany({ where: { userId }, select, orderBy: { name: "asc" } });
}

export async function createProject(userId: string, input: ProjectInput): Promise<Project> {
  if ((await db().project.count({ where: { userId } })) >= maxPerPerson) {
    throw new ApiError(409, "too_many_projects", `You have ${maxPerPerson} projects, which is the limit.`);
  }
  await checkPreset(userId, input);
  return db()
    .project.create({ data: { userId, ...input }, select })
    .catch(explainTakenName);
}

export async function replaceProject(userId: string, id: string, input: ProjectInput): Promise<Project> {
  await checkProject(userId, id);
  await checkPreset(userId, input);
  return db().project.update({ where: { id }, data: input, select }).catch(explainTakenName);
}

/** Its conversations stay, in no project. */
export async function deleteProject(userId: string, id: string): Promise<void> {
  if ((await db().project.deleteMany({ where: { id, userId } })).count === 0) throw notFound("project");
}

/** Refuses a project that is not this person's. */
export async function checkProject(userId: string, id: string | null | undefined): Promise<void> {
  if (id && (await db().project.count({ where: { id, userId } })) === 0) throw notFound("project");
}

async function checkPreset(userId: string, { presetId: id }: ProjectInput): Promise<void> {
  if (id && (await db().preset.count({ where: { id, ...usableBy(userId) } })) === 0) throw notFound("preset");
}

function explainTakenName(error: Error & { code?: string }): never {
  throw error.code === "P2002" ? new ApiError(409, "name_taken", "You already have a project of that name.") : error;
}
