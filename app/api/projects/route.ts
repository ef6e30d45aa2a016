import { createProject, listProjects } from "@/lib/chats/projects";
import { route } from "@/lib/http/route";
import { projectInput, projectListSchema, projectSchema } from "@/lib/protocol/project";

export const GET = route({ summary: "List your projects", answer: projectListSchema }, async ({ user }) => ({
  projects: await listProjects(user.id),
}));

export const POST = route(
  { summary: "Create a project", body: projectInput, status: 201, answer: projectSchema },
  ({ user, body }) => createProject(user.id, body),
);
