import { usePathname, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { DeleteProjectDialog, MoveDialog, ProjectDialog } from "@/components/projects/project-dialogs";
import { Button } from "@/components/ui/button";
import { Dialog, FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { changeConversation, deleteConversation } from "@/lib/client";
import { type Overlay, useShell } from "./context";
import { Palette } from "./palette";
import { ShareDialog } from "./share-dialog";

/** The palette and the dialogs. */
export function Overlays({ overlay, onClose }: { overlay: Overlay | null; onClose: () => void }): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const { select } = useShell();
  const finish = (): void => {
    select(null);
    onClose();
  };
  switch (overlay?.name) {
    case undefined:
      return null;
    case "palette":
      return <Palette start={overlay.typed} onClose={onClose} />;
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
      const { ids, title } = overlay;
      const remove = async (): Promise<void> => {
        for (const id of ids) await deleteConversation(id);
        if (ids.some((id) => path === `/c/${id}`)) router.replace("/");
        finish();
      };
      const lead = (
        <>
          {title ? (
            <>
              “<bdi>{title}</bdi>”
            </>
          ) : ids.length === 1 ? (
            "It"
          ) : (
            "Each"
          )}{" "}
          will be deleted for good, with every branch, its files and its shared link.
        </>
      );
      const question = ids.length === 1 ? "Delete conversation?" : `Delete ${ids.length} conversations?`;
      return <FormDialog title={question} lead={lead} submit="Delete" onSubmit={remove} onClose={onClose} />;
    }
    case "move":
      return <MoveDialog ids={overlay.ids} onMoved={finish} onClose={onClose} />;
    case "project":
      return <ProjectDialog project={overlay.project} onClose={onClose} />;
    case "delete project":
      return <DeleteProjectDialog project={overlay.project} onClose={onClose} />;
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
