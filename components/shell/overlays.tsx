import { usePathname, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { changeConversation, deleteConversation } from "@/lib/client/actions";
import type { Overlay } from "./context";
import { Palette } from "./palette";
import { ShareDialog } from "./share-dialog";

/** The palette and the dialogs. They load once the page is running, so that no key typed after the shortcut is lost. */
export function Overlays({ overlay, onClose }: { overlay: Overlay | null; onClose: () => void }): ReactNode {
  const router = useRouter();
  const path = usePathname();
  switch (overlay?.name) {
    case undefined:
      return null;
    case "palette":
      return <Palette onClose={onClose} />;
    case "share":
      return <ShareDialog conversationId={overlay.conversation.id} onClose={onClose} />;
    case "rename": {
      const { id, title } = overlay.conversation;
      const rename = ({ title }: Record<string, string>): Promise<void> =>
        changeConversation(id, { title }).then(onClose);
      return (
        <FormDialog title="Rename conversation" submit="Rename" onSubmit={rename} onClose={onClose}>
          <Field label="Title">
            <Input
              name="title"
              dir="auto"
              required
              maxLength={200}
              autoComplete="off"
              defaultValue={title}
              onFocus={({ target }) => target.select()}
            />
          </Field>
        </FormDialog>
      );
    }
    case "delete": {
      const { id, title } = overlay.conversation;
      const remove = async (): Promise<void> => {
        await deleteConversation(id);
        if (path === `/c/${id}`) router.replace("/");
        onClose();
      };
      const lead = (
        <>
          “<bdi>{title}</bdi>” will be deleted for good, with every branch, its files and its shared link.
        </>
      );
      return (
        <FormDialog title="Delete conversation?" lead={lead} submit="Delete" onSubmit={remove} onClose={onClose} />
      );
    }
    case "failure":
      return (
        <Dialog title="That did not work" lead={overlay.message} onClose={onClose}>
          <Button className="float-right mt-5" onClick={onClose}>
            Close
          </Button>
        </Dialog>
      );
  }
}
