import { config } from "@/lib/config";
import type { Feature } from "@/lib/features";
import { createInvoice } from "./invoices/create-invoice";
import { listInvoices } from "./invoices/list-invoices";
import { demoModel } from "./model";
import { suggestions } from "./scenarios";

export const feature: Feature = {
  builtInModel: { model: demoModel, suggestions },
  tools: ({ simulated }) => (simulated || config().tools.examples ? [createInvoice, listInvoices] : []),
  command: {
    name: "faults",
    description: "serve the failure scenarios as a simulated provider, to try any app against",
    run: async () => (await import("./fault-server/command")).faults(),
  },
};
