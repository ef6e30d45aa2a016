import { z } from "zod";
import { asSignedIn, auth } from "@/lib/auth/better-auth";
import { emailSchema, nameSchema, passwordSchema, roleSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";
import { audit } from "@/lib/team/audit";

// The plugin's `data` is left out: it could set any column, such as `emailVerified`.
const body = z.strictObject({
  email: emailSchema,
  name: nameSchema,
  password: passwordSchema.optional(),
  role: roleSchema.default("user"),
});

export const POST = route(
  { summary: "Create an account", access: "admin", body },
  async ({ user, request: { headers }, body }) => {
    const response = await asSignedIn(auth().api.createUser({ body, headers, asResponse: true }));
    if (response.ok) await audit(user, "user.created", body.email, body.role);
    return response;
  },
);
