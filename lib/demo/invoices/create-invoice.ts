import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineTool } from "@/lib/tools/tool";

/** Every run writes a row. That a Retry does not write a second one is the ledger's doing alone. */
export const createInvoice = defineTool({
  name: "create_invoice",
  title: "Create an invoice",
  description: "Create an invoice for a customer.",
  schema: z.object({
    customer: z.string().min(1).max(200),
    amount: z.number().positive(),
    description: z.string().max(1000).default(""),
  }),
  sideEffects: true,
  run: (invoice, { userId, conversationId }) =>
    db().invoice.create({
      data: { ...invoice, userId, conversationId },
      select: { number: true, customer: true, amount: true, description: true },
    }),
});
