import { z } from "zod";
import { latestInvoices } from "@/lib/demo/invoices/list-invoices";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List the invoices that the example tool has written",
    query: z.object({ conversationId: z.guid().optional() }),
  },
  async ({ user, query }) => ({ invoices: await latestInvoices(user.id, query.conversationId) }),
);
