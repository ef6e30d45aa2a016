import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";

type Props = { title: string; lead: string; secret: string; onClose: () => void };

/** For what the server keeps only a hash of. */
export function SecretDialog({ title, lead, secret, onClose }: Props): ReactNode {
  return (
    <Dialog title={title} lead={`${lead} It is shown only this once.`} onClose={onClose}>
      <div className="mt-5 flex items-center gap-2 rounded-lg border bg-panel py-2 pr-2 pl-3">
        <code className="min-w-0 flex-1 select-all break-all text-[13px]">{secret}</code>
        <CopyButton label="Copy" text={() => secret} />
      </div>
      <div className="mt-4 flex justify-end">
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
