import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { brand } from "@/components/brand";
import { onDataPage } from "@/components/features";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";

export default function DataPage(): ReactNode {
  return (
    <>
      {Object.entries(onDataPage).map(([name, Panel]) => (
        <Panel key={name} />
      ))}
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
