import { changePerson } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { personIdSchema, roleSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const body = personIdSchema.extend({ role: roleSchema });

export const POST = route(
  { summary: "Change a person's role", access: "admin", body },
  ({ user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.role-changed", detail: body.role }, () =>
      auth().api.setRole({ body, headers, asResponse: true }),
    ),
);
