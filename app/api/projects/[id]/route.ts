import { deleteProject, replaceProject } from "@/lib/chats/projects";
import { route } from "@/lib/http/route";
import { projectInput, projectSchema } from "@/lib/protocol/project";

export const POST = route(
  { summary: "Replace a project's name and preset", body: projectInput, answer: projectSchema },
  ({ user, id, body }) => replaceProject(user.id, id, body),
);

export const DELETE = route({ summary: "Delete a project, and keep its conversations" }, ({ user, id }) =>
  deleteProject(user.id, id),
);
