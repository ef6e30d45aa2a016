import { ArrowUp, ListEnd, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useEffectEvent, useRef } from "react";
import GrowingTextArea from "react-textarea-autosize";
import { FilePicker, FileTray, pasteFiles } from "@/components/attachments/file-controls";
import { useFiles } from "@/components/attachments/use-files";
import { IconButton } from "@/components/ui/button";
import { isSendKey } from "@/components/ui/keys";
import { ErrorNote } from "@/components/ui/note";
import { useTask } from "@/components/ui/use-task";
import { errorOf } from "@/lib/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { readDraft, useDraft, writeDraft } from "./drafts";
import { type SendOptions, useSend } from "./use-send";

type Props = SendOptions & {
  /** The model that the files must suit. */
  model?: string;
  /** Given while an answer is live or about to be recovered. A message that is sent then is queued. */
  onStop?: () => Promise<void>;
  /** Stands above the text. `children` are further controls, beside Attach. */
  heading: ReactNode;
  children: ReactNode;
};

export function Composer({ model, onStop, heading, children, ...sending }: Props): ReactNode {
  const draftName = sending.draftName();
  const draft = useDraft(draftName);
  const { text, schema, files } = draft;
  const task = useTask();
  const input = useRef<HTMLTextAreaElement>(null);
  const attached = useFiles(
    files,
    (update) => {
      // An upload can end after the first turn has given the draft another name.
      const latest = readDraft(sending.draftName());
      writeDraft(sending.draftName(), { ...latest, files: update(latest.files) });
    },
    { model },
  );
  const filesReady = !attached.uploading && !attached.unsuited;
  const loaded = sending.turns !== undefined;
  const canSend = (text.trim() !== "" || files.length > 0) && filesReady && loaded;

  // On a touch screen, focus would raise the keyboard over what the person came to read.
  const focus = useCallback(() => void (matchMedia("(pointer: fine)").matches && input.current?.focus()), []);
  useEffect(focus, [focus]);
  // Continue, Retry and the suggestions vanish once pressed, and would leave the keyboard nowhere.
  const live = onStop !== undefined;
  useEffect(
    () =>
      void (live && !document.activeElement?.matches("a, button, input, select, textarea, [role^=menu]") && focus()),
    [live, focus],
  );

  const sendDraft = useSend(sending, task);
  const send = (): Promise<void> => task.run(() => sendDraft().then(attached.clearRefused));

  // Enter can come before the conversation has loaded. The text then goes once it has, unless it was changed.
  const enteredEarly = useRef<string>(undefined);
  const sendEntered = useEffectEvent(() => {
    if (canSend && enteredEarly.current === text) void send();
    enteredEarly.current = undefined;
  });
  useEffect(() => void (loaded && sendEntered()), [loaded]);

  const unfold = async (file: Attachment): Promise<void> => {
    const response = await fetch(`/api/attachments/${file.id}`);
    if (!response.ok) throw await errorOf(response);
    const pasted = await response.text();
    const latest = readDraft(draftName);
    writeDraft(draftName, { ...latest, text: [latest.text, pasted].filter(Boolean).join("\n\n") });
    attached.remove(file);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (canSend) void send();
    else if (!loaded) enteredEarly.current = text;
  };

  return (
    <div>
      {task.error && <ErrorNote className="mb-2 px-4">{task.error}</ErrorNote>}
      <div className="rounded-3xl border bg-raised shadow-[0_2px_12px_rgb(0_0_0/0.05)] transition has-[textarea:focus]:border-accent/60">
        {heading}
        <FileTray {...attached} className="px-3.5 pt-2.5" onUnfold={(file) => task.run(() => unfold(file))} />
        {schema !== null && (
          // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
          <label className="block border-b px-5 pt-3.5 pb-2 font-medium text-muted text-xs">
            JSON Schema for the answer
            <GrowingTextArea
              autoFocus={schema === ""}
              value={schema}
              onChange={(event) => writeDraft(draftName, { ...draft, schema: event.target.value })}
              placeholder={'{"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}'}
              spellCheck={false}
              className="mt-1.5 block max-h-[25dvh] min-h-15 w-full resize-none font-mono font-normal text-base text-ink outline-none sm:text-[13px]"
            />
          </label>
        )}
        <GrowingTextArea
          ref={input}
          aria-label="Message"
          placeholder={onStop ? "Queue a message" : "Ask anything"}
          dir="auto"
          value={text}
          onChange={(event) => writeDraft(draftName, { ...draft, text: event.target.value })}
          onKeyDown={onKeyDown}
          onPaste={(event) => pasteFiles(event, attached.add)}
          className="block max-h-[35dvh] w-full resize-none px-5 pt-4 pb-2 outline-none"
        />
        <div className="flex items-center gap-1 pointer-coarse:gap-0 px-2.5 pb-2.5">
          <FilePicker add={attached.add} />
          {children}
          <span className="mr-auto" />
          {onStop && canSend && (
            <IconButton
              look="outline"
              label="Queue"
              icon={ListEnd}
              onClick={(event) => {
                if (event.detail <= 1) void send();
                focus();
              }}
              className="size-9! rounded-full!"
            />
          )}
          <IconButton
            look="primary"
            label={onStop ? "Stop" : "Send"}
            icon={onStop ? Square : ArrowUp}
            disabled={!onStop && !canSend}
            onClick={(event) => {
              // Send turns into Stop under the pointer, so the second half of a double click must not count.
              if (event.detail <= 1) void (onStop ? task.run(onStop) : send());
              focus();
            }}
            className={`size-9! rounded-full! ${onStop ? "*:size-3.5 *:fill-current" : ""}`}
          />
        </div>
      </div>
    </div>
  );
}
