import { changePerson } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { route } from "@/lib/http/route";
import { personIdSchema } from "@/lib/protocol/accounts";

export const POST = route(
  { summary: "Enable a person again", access: "admin", body: personIdSchema },
  ({ user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.enabled" }, () =>
      auth().api.unbanUser({ body, headers, asResponse: true }),
    ),
);
