import { changePerson, prepareRemoval } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { personIdSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Delete a person with all that is theirs", access: "admin", body: personIdSchema },
  ({ runtime, user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.deleted" }, async () => {
      await prepareRemoval(runtime, user, body.userId);
      return auth().api.removeUser({ body, headers, asResponse: true });
    }),
);
