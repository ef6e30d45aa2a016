import { afterInvoice, beforeInvoice, order } from "../answers";
import { ended, first, inGroup } from "./builders";

const invoice = "Create an invoice for Acme for $1,200";

export const toolsAndData = inGroup("Tools and data", [
  {
    id: "cut-json",
    title: "Cut JSON answer",
    description: "An answer meant for another program is cut short. Half an order must never be taken for an order.",
    prompt: "Give me the order as JSON, and cut the connection halfway.",
    answer: order,
    schema: { type: "object", required: ["customer", "items", "total", "paid"] },
    fault: { kind: "cut", position: 7 },
    expected: ended(first(7, order), "interrupted", "no_terminal"),
  },
  {
    id: "invoice-before-call",
    title: "Invoice: cut before the request",
    description:
      "The answer breaks before the model asks for the invoice. Nothing has happened, so a retry creates it.",
    prompt: `${invoice}, and break before asking for it.`,
    fault: { kind: "cut", position: 4 },
    expected: { ...ended(first(4, beforeInvoice), "interrupted", "no_terminal"), toolStates: [] },
  },
  {
    id: "invoice-requested",
    title: "Invoice: asked for, not started",
    description:
      "The model asks for the invoice, but its request is never confirmed. An unconfirmed request must not run.",
    prompt: `${invoice}, and break before the tool starts.`,
    fault: { kind: "cut" },
    expected: { ...ended(beforeInvoice, "interrupted", "no_terminal"), toolStates: ["abandoned"] },
  },
  {
    id: "invoice-unheard",
    title: "Invoice: created, model not told",
    description:
      "The invoice is created, and the connection fails before the model hears so. A blind retry bills twice.",
    prompt: `${invoice}, and break before hearing the result.`,
    fault: { kind: "no_connection" },
    afterTool: true,
    expected: { ...ended(beforeInvoice, "interrupted", "connection_lost"), toolStates: ["succeeded"] },
  },
  {
    id: "invoice-answering",
    title: "Invoice: created, reply cut",
    description:
      "The invoice is created, and the reply about it breaks. It looks like a failure, yet the bill is real.",
    prompt: `${invoice}, and break while confirming it.`,
    fault: { kind: "cut", position: 3 },
    afterTool: true,
    expected: {
      ...ended(beforeInvoice + first(3, afterInvoice), "interrupted", "no_terminal"),
      toolStates: ["succeeded"],
    },
  },
]);
