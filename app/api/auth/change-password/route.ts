import { z } from "zod";
import { changePassword } from "@/lib/auth/passwords";
import { route } from "@/lib/http/route";
import { passwordSchema } from "@/lib/protocol/accounts";

const body = z.strictObject({
  currentPassword: z.string().max(128),
  newPassword: passwordSchema,
  revokeOtherSessions: z.boolean().default(false),
});

export const POST = route({ summary: "Change your password", keys: false, body }, ({ user, request, body }) =>
  changePassword(user, request.headers, body),
);
