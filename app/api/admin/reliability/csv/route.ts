import { csvResponse } from "@/lib/http/csv";
import { route } from "@/lib/http/route";
import { reliabilityRows } from "@/lib/usage/reliability";
import { reliabilityQuery } from "@/lib/usage/schemas";

export const GET = route(
  {
    summary: "The reliability metrics by period and model, as CSV",
    access: "admin",
    slow: true,
    query: reliabilityQuery,
    produces: ["text/csv"],
  },
  async ({ query }) => csvResponse(`reliability-${query.range}`, await reliabilityRows(query)),
);
