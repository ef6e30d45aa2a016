import { z } from "zod";
import { asSignedIn, auth } from "@/lib/auth/better-auth";
import { nameSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Change your name", keys: false, body: z.strictObject({ name: nameSchema }) },
  ({ request: { headers }, body }) => asSignedIn(auth().api.updateUser({ body, headers, asResponse: true })),
);
