import { z } from "zod";
import { signInWithPassword } from "@/lib/auth/passwords";
import { emailSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const body = z.object({ email: emailSchema, password: z.string().max(128) });

export const POST = route({ summary: "Sign in with a password", access: "anyone", body }, ({ request, body }) =>
  signInWithPassword(request.headers, body.email, body.password),
);
