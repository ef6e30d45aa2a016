import { csvResponse } from "@/lib/http/csv";
import { route } from "@/lib/http/route";
import { audit } from "@/lib/team/audit";
import { usageQuery } from "@/lib/usage/schemas";
import { usageRows } from "@/lib/usage/usage";

export const GET = route(
  {
    summary: "Tokens and cost by person and model, as CSV",
    access: "admin",
    slow: true,
    query: usageQuery,
    produces: ["text/csv"],
  },
  async ({ user, query }) => {
    await audit(user, "usage.exported", query.range);
    return csvResponse(`usage-${query.range}`, await usageRows(query.range));
  },
);
