import { revokeInvitation } from "@/lib/auth/invitations";
import { route } from "@/lib/http/route";

export const POST = route({ summary: "Revoke an invitation", access: "admin" }, ({ user, id }) =>
  revokeInvitation(user, id),
);
