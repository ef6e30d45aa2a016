import dynamic from "next/dynamic";
import type { ComponentType } from "react";
import type { Turn } from "@/lib/protocol/conversation";

// Where optional features draw in the core's pages. lib/features/installed.ts has their server side.

export const aboveComposer: Record<string, ComponentType<{ conversationId: string; turns: Turn[] }>> = {
  invoices: dynamic(async () => (await import("./demo/invoices")).Invoices),
};

export const onDataPage: Record<string, ComponentType> = {
  import: dynamic(async () => (await import("./transfer/import-section")).ImportSection),
};
