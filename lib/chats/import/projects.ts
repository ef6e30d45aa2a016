import { createProject, listProjects } from "@/lib/chats/projects";
import { isApiError } from "@/lib/protocol/error";
import type { ProjectInput } from "@/lib/protocol/project";
import type { Skip } from "./unreadable";

/** Finds a person's projects by name, and makes those that an import names and they lack. It changes none. */
export class ProjectsByName {
  #ids?: Map<string, string | null>;

  constructor(
    private readonly userId: string,
    private readonly skip: Skip,
  ) {}

  async idOf({ name, presetId }: ProjectInput): Promise<string | null> {
    this.#ids ??= new Map((await listProjects(this.userId)).map((project) => [project.name, project.id]));
    if (!this.#ids.has(name)) this.#ids.set(name, await this.#create({ name, presetId }));
    return this.#ids.get(name) ?? null;
  }

  async #create(project: ProjectInput): Promise<string | null> {
    try {
      return (await createProject(this.userId, project)).id;
    } catch (error) {
      if (!isApiError(error)) throw error;
      this.skip(project.name, error.message);
      return null;
    }
  }
}
