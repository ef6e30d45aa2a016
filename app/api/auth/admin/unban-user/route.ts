import { changePerson } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { personIdSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Enable a person again", access: "admin", body: personIdSchema },
  ({ user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.enabled" }, () =>
      auth().api.unbanUser({ body, headers, asResponse: true }),
    ),
);
