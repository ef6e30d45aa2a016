"use client";

import type { ReactNode } from "react";
import useSWR from "swr";
import { CopyButton } from "@/components/ui/copy-button";
import { Section } from "@/components/ui/section";
import type { ModelList } from "@/lib/protocol/conversation";

export function KeyExample(): ReactNode {
  const { data } = useSWR<ModelList>("/api/models");
  if (!data) return null;
  const address = `${location.origin}/v1`;
  const body = { model: data.defaultModel ?? "provider/model", messages: [{ role: "user", content: "Hello" }] };
  const command = [
    `curl ${address}/chat/completions`,
    `-H "Authorization: Bearer $HOLDFAST_KEY"`,
    // A model's name may hold a quote.
    `-d '${JSON.stringify(body).replaceAll("'", "'\\''")}'`,
  ].join(" \\\n  ");
  return (
    <Section
      title="Editors and scripts"
      lead="Give any OpenAI client this address and one of your keys. It gets your models, within your budgets."
    >
      <Copyable label="Copy the address" text={address} />
      <Copyable label="Copy the example" text={command} />
    </Section>
  );
}

function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="mt-2 flex items-start gap-2 rounded-lg border bg-panel py-2 pr-2 pl-3">
      <code className="min-w-0 flex-1 self-center whitespace-pre-wrap text-[13px] wrap-anywhere">{text}</code>
      <CopyButton label={label} text={() => text} />
    </div>
  );
}
