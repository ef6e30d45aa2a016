import { z } from "zod";
import { asSignedIn, auth } from "@/lib/auth/better-auth";
import { route } from "@/lib/http/route";

const query = z.record(z.string(), z.string());

export const GET = route(
  { summary: "List accounts, with the query of better-auth's admin plugin", access: "admin", keys: false, query },
  ({ request: { headers }, query }) => asSignedIn(auth().api.listUsers({ query, headers, asResponse: true })),
);
