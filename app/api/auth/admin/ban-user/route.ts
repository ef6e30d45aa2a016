import { z } from "zod";
import { changePerson, stopAttemptsOf } from "@/lib/admin/people";
import { auth } from "@/lib/auth/better-auth";
import { personIdSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const body = personIdSchema.extend({
  banReason: z.string().max(500).optional(),
  banExpiresIn: z.int32().positive().optional().describe("Seconds after which signing in enables them again."),
});

export const POST = route(
  { summary: "Disable a person, and stop their answers", access: "admin", body },
  ({ runtime, user, request: { headers }, body }) =>
    changePerson({ admin: user, userId: body.userId, action: "user.disabled" }, async () => {
      const response = await auth().api.banUser({ body, headers, asResponse: true });
      if (response.ok) await stopAttemptsOf(runtime, body.userId);
      return response;
    }),
);
