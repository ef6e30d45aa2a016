import { z } from "zod";
import { invite, listInvitations } from "@/lib/auth/invitations";
import { takesPasswords } from "@/lib/auth/passwords";
import { emailSchema, invitationSchema, roleSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List the open invitations",
    access: "admin",
    answer: z.object({ invitations: z.array(invitationSchema), canInvite: z.boolean() }),
  },
  async () => ({ invitations: await listInvitations(), canInvite: takesPasswords() }),
);

export const POST = route(
  {
    summary: "Invite a person by a link, which is shown only this once",
    access: "admin",
    body: z.strictObject({ email: emailSchema, role: roleSchema.default("user") }),
    status: 201,
    answer: z.object({ id: z.string(), link: z.string() }),
  },
  ({ user, body }) => invite(user, body.email, body.role),
);
