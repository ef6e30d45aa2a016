import dynamic from "next/dynamic";
import type { ComponentType } from "react";
import type { Turn } from "@/lib/protocol/conversation";
import { LowBudget, OwnBudgets } from "./budgets/own-budgets";
import { Invoices } from "./demo/invoices";

// Where optional features draw in the core's pages. lib/features/installed.ts has their server side.

/** Imported outright: a panel that failed to load, as when the browser is offline, would take the chat with it. */
export const aboveComposer: Record<string, ComponentType<{ conversationId: string; turns: Turn[] }>> = {
  budgets: LowBudget,
  invoices: Invoices,
};

export const onAccountPage: Record<string, ComponentType> = {
  v1: dynamic(async () => (await import("./v1/key-example")).KeyExample),
  budgets: OwnBudgets,
};

/** Each address, with its label. */
export const adminTabs: Record<string, string> = {
  "/admin/budgets": "Budgets",
};

export const onDataPage: Record<string, ComponentType> = {
  import: dynamic(async () => (await import("./transfer/import-section")).ImportSection),
};
