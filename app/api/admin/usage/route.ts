import { route } from "@/lib/http/route";
import { usageQuery, usageSchema } from "@/lib/usage/schemas";
import { usage } from "@/lib/usage/usage";

export const GET = route(
  {
    summary: "Tokens and cost by day, model and person",
    access: "admin",
    slow: true,
    query: usageQuery,
    answer: usageSchema,
  },
  ({ query }) => usage(query.range),
);
