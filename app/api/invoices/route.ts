import { z } from "zod";
import { route } from "@/lib/http/route";
import { latestInvoices } from "@/lib/tools/examples/list-invoices";

export const GET = route(
  {
    summary: "List the invoices that the example tool has written",
    query: z.object({ conversationId: z.guid().optional() }),
  },
  async ({ user, query }) => ({ invoices: await latestInvoices(user.id, query.conversationId) }),
);
