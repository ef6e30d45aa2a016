import { z } from "zod";
import { isChat } from "@/lib/chats/origin";
import { db } from "@/lib/db/client";
import type { Invoice } from "@/lib/db/generated/client";
import { defineTool } from "@/lib/tools/tool";

export function latestInvoices(userId: string, conversationId?: string): Promise<Omit<Invoice, "userId">[]> {
  return db().invoice.findMany({
    where: conversationId ? { userId, conversationId } : { userId, conversation: isChat },
    omit: { userId: true },
    orderBy: { number: "desc" },
    take: 50,
  });
}

export const listInvoices = defineTool({
  name: "list_invoices",
  description: "List the latest invoices that this person has created.",
  schema: z.object({}),
  sideEffects: false,
  run: async (_args, { userId }) => {
    const invoices = await latestInvoices(userId);
    return invoices.map(({ number, customer, amount, description }) => ({ number, customer, amount, description }));
  },
});
