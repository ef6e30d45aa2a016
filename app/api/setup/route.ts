import { z } from "zod";
import { auth } from "@/lib/auth/better-auth";
import { completeSetup } from "@/lib/auth/setup";
import { route } from "@/lib/http/route";

const body = z.strictObject({
  token: z.string(),
  name: z.string().trim().min(1).max(100),
  email: z.string().trim().pipe(z.email()),
  password: z.string().min(8).max(128),
});

export const POST = route(
  { summary: "Create the first admin, and sign in", access: "anyone", body },
  async ({ body, request }) => {
    await completeSetup(body);
    const { email, password } = body;
    return auth().api.signInEmail({ body: { email, password }, headers: request.headers, asResponse: true });
  },
);
