"use client";

import { ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { ErrorNote } from "@/components/ui/note";
import { request } from "@/lib/client";
import type { Turn } from "@/lib/protocol/conversation";

type Invoice = { id: string; number: number; customer: string; amount: number; description: string };

const money = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });

/** The rows that the example tool really wrote, read from their table and not from the model's word. */
export function Invoices({ conversationId, turns }: { conversationId: string; turns: Turn[] }): ReactNode {
  const calls = turns.flatMap(({ attempts }) => attempts.flatMap(({ toolCalls }) => toolCalls));
  const states = calls.filter(({ name }) => name === "create_invoice").map(({ state }) => state);
  const { data, error } = useSWR<{ invoices: Invoice[] }, Error>(
    states.length > 0 && [`/api/invoices?conversationId=${conversationId}`, ...states],
    ([path]: [string]) => request(path),
    { keepPreviousData: true },
  );
  if (states.length === 0) return null;
  return (
    <section aria-label="Demo invoices" className="mx-4 rounded-t-2xl border border-b-0 bg-panel px-4 py-2 text-[13px]">
      <h2 className="flex items-center gap-2 font-medium leading-6">
        <ReceiptText className="size-3.5 text-muted" />
        Demo invoices in the database: {data?.invoices.length ?? "…"}
      </h2>
      {error && <ErrorNote>{error.message}</ErrorNote>}
      <ul
        tabIndex={(data?.invoices.length ?? 0) > 3 ? 0 : undefined}
        className="max-h-18 overflow-y-auto text-muted leading-6"
      >
        {data?.invoices.map(({ id, number, customer, amount, description }) => (
          <li key={id} className="flex gap-3 tabular-nums">
            <span className="shrink-0">No. {number}</span>
            <span className="mr-auto truncate">
              {customer} · {description}
            </span>
            {money.format(amount)}
          </li>
        ))}
      </ul>
    </section>
  );
}
