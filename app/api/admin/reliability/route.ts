import { route } from "@/lib/http/route";
import { reliability } from "@/lib/usage/reliability";
import { reliabilityQuery, reliabilitySchema } from "@/lib/usage/schemas";

export const GET = route(
  {
    summary: "How attempts ended, over time and by model",
    access: "admin",
    slow: true,
    query: reliabilityQuery,
    answer: reliabilitySchema,
  },
  ({ query }) => reliability(query),
);
