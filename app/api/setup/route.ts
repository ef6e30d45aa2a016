import { z } from "zod";
import { signInWithPassword } from "@/lib/auth/passwords";
import { emailSchema, nameSchema, passwordSchema } from "@/lib/auth/schemas";
import { completeSetup } from "@/lib/auth/setup";
import { route } from "@/lib/http/route";

const body = z.strictObject({ token: z.string(), name: nameSchema, email: emailSchema, password: passwordSchema });

export const POST = route(
  { summary: "Create the first admin, and sign in", access: "anyone", body },
  async ({ body, request }) => {
    await completeSetup(body);
    return signInWithPassword(request.headers, body.email, body.password);
  },
);
