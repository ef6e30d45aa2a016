import { changePerson } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { personIdSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "End a person's sign-ins", access: "admin", body: personIdSchema },
  ({ user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.signed-out" }, () =>
      auth().api.revokeUserSessions({ body, headers, asResponse: true }),
    ),
);
