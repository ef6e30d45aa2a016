import { z } from "zod";
import { changePassword } from "@/lib/auth/passwords";
import { passwordSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const body = z.strictObject({
  currentPassword: z.string().max(128),
  newPassword: passwordSchema,
  revokeOtherSessions: z.boolean().default(false),
});

export const POST = route({ summary: "Change your password", keys: false, body }, ({ user, request, body }) =>
  changePassword(user, request.headers, body),
);
