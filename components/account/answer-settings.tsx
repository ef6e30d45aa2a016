"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { useShell } from "@/components/shell/context";
import { notificationsAreOn, setNotifications } from "@/components/shell/notifications";
import { Checkbox } from "@/components/ui/field";
import { ErrorNote } from "@/components/ui/note";
import { Section } from "@/components/ui/section";
import { useTask } from "@/components/ui/use-task";
import { request } from "@/lib/client";

export function AnswerSettings(): ReactNode {
  const { user } = useShell();
  const router = useRouter();
  const task = useTask();
  const [notifying, setNotifying] = useState(false);
  useEffect(() => setNotifying(notificationsAreOn()), []);

  const chooseRecovery = async (recover: boolean): Promise<void> => {
    await request("/api/account", { body: { recover } });
    // The chat has the choice from the server.
    router.refresh();
  };
  const chooseNotifications = async (on: boolean): Promise<void> => {
    await setNotifications(on);
    setNotifying(on);
  };
  return (
    <Section title="When you walk away">
      <div className="flex flex-col gap-4 rounded-xl border p-4">
        <Checkbox
          checked={user.recover === true}
          disabled={user.recover === null}
          onChange={({ target }) => task.run(() => chooseRecovery(target.checked))}
          hint={
            user.recover === null
              ? "This is turned off for everybody on this server."
              : "Up to three times in a row. Each time, the model is sent the conversation again, which counts as usage."
          }
        >
          Finish broken answers automatically
        </Checkbox>
        <Checkbox
          checked={notifying}
          onChange={({ target }) => task.run(() => chooseNotifications(target.checked))}
          hint="In this browser, while the chat is open in a tab that is out of view. It shows none of the text."
        >
          Notify me when an answer ends or needs me
        </Checkbox>
        {task.error && <ErrorNote>{task.error}</ErrorNote>}
      </div>
    </Section>
  );
}
