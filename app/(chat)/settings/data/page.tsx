import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { brand } from "@/components/brand";
import { ImportChats } from "@/components/transfer/import-chats";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";

export default function DataPage(): ReactNode {
  return (
    <>
      <Section
        title="Import"
        lead={`Bring your chats from ChatGPT, Open WebUI, LibreChat or another ${brand.name}. Choose the zip or JSON file as it was exported. Branches are kept, and importing a file again adds only what is new.`}
      >
        <ImportChats />
      </Section>
      <Section
        title="Export"
        lead={`Your chats, attached files, instructions and presets in one zip, with every branch and every attempt as it really ended. It can be imported into any ${brand.name}. To export a single chat, use its menu.`}
      >
        <form action="/api/export">
          <Button type="submit" size="large" icon={Download}>
            Download archive
          </Button>
        </form>
      </Section>
    </>
  );
}
