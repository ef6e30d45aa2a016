import type { ReactNode } from "react";
import { brand } from "@/components/brand";
import { Section } from "@/components/ui/section";
import { ImportChats } from "./import-chats";

export function ImportSection(): ReactNode {
  return (
    <Section
      title="Import"
      lead={`Bring your chats from ChatGPT, Claude, Open WebUI, LibreChat or another ${brand.name}. Choose the zip or JSON file as it was exported. Branches are kept, and importing a file again adds only what is new.`}
    >
      <ImportChats />
    </Section>
  );
}
