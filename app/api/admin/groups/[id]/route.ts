import { route } from "@/lib/http/route";
import { deleteLocalGroup } from "@/lib/team/groups";

export const DELETE = route({ summary: "Delete a local group", access: "admin" }, ({ user, id }) =>
  deleteLocalGroup(user, id),
);
