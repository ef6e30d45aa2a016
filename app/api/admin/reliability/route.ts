import { route } from "@/lib/http/route";
import { reliabilityQuery, reliabilitySchema } from "@/lib/protocol/figures";
import { reliability } from "@/lib/usage/reliability";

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
