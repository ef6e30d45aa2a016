import { z } from "zod";
import { signInWithPassword } from "@/lib/auth/passwords";
import { route } from "@/lib/http/route";
import { emailSchema } from "@/lib/protocol/accounts";

const body = z.object({ email: emailSchema, password: z.string().max(128) });

export const POST = route({ summary: "Sign in with a password", access: "anyone", body }, ({ request, body }) =>
  signInWithPassword(request.headers, body.email, body.password),
);
