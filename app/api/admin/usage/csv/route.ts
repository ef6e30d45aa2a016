import { csvResponse } from "@/lib/http/csv";
import { route } from "@/lib/http/route";
import { usageQuery } from "@/lib/protocol/figures";
import { audit } from "@/lib/team/audit";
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
