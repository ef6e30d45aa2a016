import { changePerson, prepareRemoval } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { route } from "@/lib/http/route";
import { personIdSchema } from "@/lib/protocol/accounts";

export const POST = route(
  { summary: "Delete a person with all that is theirs", access: "admin", body: personIdSchema },
  ({ user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.deleted" }, async () => {
      await prepareRemoval(user, body.userId);
      return auth().api.removeUser({ body, headers, asResponse: true });
    }),
);
