"use client";

import type { ReactNode } from "react";
import useSWR from "swr";
import { Meter } from "@/components/ui/meter";
import { Section } from "@/components/ui/section";
import { request } from "@/lib/client";
import type { Turn } from "@/lib/protocol/conversation";
import { isFinal } from "@/lib/protocol/status";
import type { Balance, Balances } from "@/lib/usage/budgets/schemas";
import { amountOf, isNear, nameOf, renewalOf } from "@/lib/usage/budgets/words";

const path = "/api/budgets";

/** Nothing, for a person who has no budget. */
export function OwnBudgets(): ReactNode {
  const { data } = useSWR<Balances>(path);
  if (!data?.balances.length) return null;
  return (
    <Section title="Your budget">
      <div className="flex flex-col gap-2 rounded-xl border p-4 text-sm">{lines(data.balances, data.currency)}</div>
    </Section>
  );
}

/** Above the composer, once little is left. It is read again after each answer. */
export function LowBudget({ turns }: { turns: Turn[] }): ReactNode {
  const lastEnded = turns
    .slice(-2)
    .flatMap(({ attempts }) => attempts)
    .findLast(({ status }) => isFinal(status));
  const { data } = useSWR<Balances>(lastEnded && [path, lastEnded.id], () => request<Balances>(path), {
    keepPreviousData: true,
  });
  const low = data?.balances.filter(isNear) ?? [];
  if (!data || low.length === 0) return null;
  return <div className="mb-2 px-4 text-muted text-xs">{lines(low, data.currency)}</div>;
}

function lines(balances: Balance[], currency: string): ReactNode {
  return balances.map((balance) => {
    const { per, measure, limit, used } = balance;
    return (
      <p key={per + measure} className="flex items-center gap-2.5">
        <Meter share={used >= limit ? 1 : used / limit} />
        {used >= limit ? "Nothing" : amountOf(measure, limit - used, currency)} left of your {nameOf(balance, currency)}
        . It starts again on {renewalOf(balance)}.
      </p>
    );
  });
}
