import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { request } from "@/lib/client";

type Props = { what: string; path: string; onRevoked: () => Promise<unknown> };

export function RevokeButton({ what, path, onRevoked }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button look="ghost" aria-label={`Revoke ${what}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <FormDialog
          title={`Revoke ${what}?`}
          lead="It stops working at once."
          submit="Revoke"
          onSubmit={() => request(path, { body: {} }).then(() => onRevoked())}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
