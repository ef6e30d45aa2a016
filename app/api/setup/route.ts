import { z } from "zod";
import { signInWithPassword } from "@/lib/auth/passwords";
import { completeSetup } from "@/lib/auth/setup";
import { route } from "@/lib/http/route";
import { emailSchema, nameSchema, passwordSchema } from "@/lib/protocol/accounts";

const body = z.strictObject({ token: z.string(), name: nameSchema, email: emailSchema, password: passwordSchema });

export const POST = route(
  { summary: "Create the first admin, and sign in", access: "anyone", body },
  async ({ body, request }) => {
    await completeSetup(body);
    return signInWithPassword(request.headers, body.email, body.password);
  },
);
