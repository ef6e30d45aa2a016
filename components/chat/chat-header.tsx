import { Share } from "lucide-react";
import type { ReactNode } from "react";
import { useCommands } from "@/components/shell/commands";
import { type Listed, useShell } from "@/components/shell/context";
import { ConversationMenu, useConversationCommands } from "@/components/shell/conversation-menu";
import { PageHeader } from "@/components/shell/page-header";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";

export function ChatHeader({ conversation }: { conversation: Listed }): ReactNode {
  const { open } = useShell();
  useCommands(useConversationCommands(conversation).map((command) => ({ ...command, group: "This conversation" })));
  return (
    <PageHeader title={conversation.title}>
      {conversation.archived && <Badge>Archived</Badge>}
      <Button look="ghost" icon={Share} className="max-sm:hidden" onClick={() => open({ name: "share", conversation })}>
        Share
      </Button>
      <ConversationMenu conversation={conversation} label="Conversation options" />
    </PageHeader>
  );
}
