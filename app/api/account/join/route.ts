import { z } from "zod";
import { acceptInvitation } from "@/lib/auth/invitations";
import { signInWithPassword } from "@/lib/auth/passwords";
import { nameSchema, passwordSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const body = z.strictObject({ token: z.string().max(100), name: nameSchema, password: passwordSchema });

export const POST = route(
  { summary: "Accept an invitation, and sign in", access: "anyone", body },
  async ({ request, body: { token, name, password } }) =>
    signInWithPassword(request.headers, await acceptInvitation(token, name, password), password),
);
