"use client";

import type { ReactNode } from "react";
import useSWR from "swr";
import { InstructionsForm } from "@/components/instructions/instructions-form";
import { Presets } from "@/components/instructions/presets";
import { useShell } from "@/components/shell/context";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import type { Instructions } from "@/lib/instructions/schemas";

export default function InstructionsPage(): ReactNode {
  const { user } = useShell();
  const instructions = useSWR<Instructions, Error>("/api/instructions");
  const onSaved = (): Promise<unknown> => instructions.mutate();
  return (
    <Loaded from={instructions}>
      {({ personal, organisation }) => (
        <>
          <Section title="Your instructions" lead="The model reads these before every answer that it gives you.">
            <InstructionsForm
              label="Your instructions"
              placeholder="I am a backend developer. Keep answers short."
              saved={personal}
              path="/api/instructions"
              onSaved={onSaved}
            />
          </Section>
          <Presets />
          <Section title="Organisation's prompt" lead="Set by an admin. It comes first in everybody's conversations.">
            {user.role === "admin" ? (
              <InstructionsForm
                label="Organisation's prompt"
                placeholder="Write British English, and give amounts in euros."
                saved={organisation}
                path="/api/admin/instructions"
                onSaved={onSaved}
              />
            ) : (
              <p dir="auto" className="wrap-anywhere max-w-2xl whitespace-pre-wrap rounded-xl bg-panel p-4 text-sm">
                {organisation || "None is set."}
              </p>
            )}
          </Section>
        </>
      )}
    </Loaded>
  );
}
