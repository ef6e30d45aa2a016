import pLimit from "p-limit";
import { useRef, useState } from "react";
import useSWR from "swr";
import { request } from "@/lib/client";
import type { Attachment, Suitability } from "@/lib/protocol/attachment";
import { maxAttachments } from "@/lib/protocol/attachment-limits";
import type { ApiError } from "@/lib/protocol/error";
import { upload } from "./upload";

/** A file that is on its way to the server or, with `refusal`, was not attached. */
export type Pending = { key: number; name: string; refusal?: string; dismiss: () => void };

export type DraftFiles = {
  files: Attachment[];
  pending: Pending[];
  uploading: boolean;
  /** By a file's id: what the chosen model will not be given of it. */
  notes: Suitability["notes"];
  /** Why the files that are attached cannot go to this model. */
  unsuited?: string;
  add: (files: File[]) => void;
  remove: (file: Attachment) => void;
  clearRefused: () => void;
};

/** The server reads one file at a time, and the page needs connections for other things. */
const inTurn = pLimit(2);

/** Uploads files into a draft or a preset and, given a model, asks the server whether they suit it. */
export function useFiles(
  files: Attachment[],
  change: (update: (files: Attachment[]) => Attachment[]) => void,
  { model, max = maxAttachments }: { model?: string; max?: number },
): DraftFiles {
  const [pending, setPending] = useState<Pending[]>([]);
  const count = useRef(0);
  const started = useRef<Promise<unknown>>(Promise.resolve());
  const uploading = pending.filter(({ refusal }) => !refusal).length;

  const body = { model, attachments: files.map(({ id }) => id) };
  const { data, error } = useSWR<Suitability, ApiError>(
    model && files.length > 0 ? ["/api/attachments/check", body] : null,
    () => request<Suitability>("/api/attachments/check", { body }),
    { shouldRetryOnError: false },
  );

  /** Uploads run side by side, but a file joins the draft only after the `earlier` ones: the order may matter. */
  const start = async (file: File, hasRoom: boolean, earlier: Promise<unknown>): Promise<void> => {
    const key = ++count.current;
    const controller = new AbortController();
    const dismissed = new Promise((resolve) => controller.signal.addEventListener("abort", resolve));
    const dismiss = (): void => {
      controller.abort();
      setPending((all) => all.filter((other) => other.key !== key));
    };
    setPending((all) => [...all, { key, name: file.name, dismiss }]);
    try {
      if (!hasRoom) throw new Error(`“${file.name}” is past the limit of ${max} files.`);
      const uploaded = await inTurn(upload, file, controller.signal);
      await Promise.race([earlier, dismissed]);
      if (!controller.signal.aborted) change((all) => [...all, uploaded]);
      dismiss();
    } catch (failure) {
      const refusal = (failure as Error).message;
      setPending((all) => all.map((other) => (other.key === key ? { ...other, refusal } : other)));
    }
  };

  return {
    files,
    pending,
    uploading: uploading > 0,
    notes: data?.notes ?? {},
    // Any other failure says nothing about the files, and sending checks them again.
    unsuited: error?.status === 422 || error?.status === 404 ? error.message : undefined,
    add: (added) => {
      for (const [index, file] of added.entries()) {
        const hasRoom = files.length + uploading + index < max;
        started.current = Promise.all([started.current, start(file, hasRoom, started.current)]);
      }
    },
    remove: ({ id }) => {
      change((all) => all.filter((file) => file.id !== id));
      // If this fails, the file expires.
      fetch(`/api/attachments/${id}`, { method: "DELETE" }).catch(() => {});
    },
    clearRefused: () => setPending((all) => all.filter(({ refusal }) => !refusal)),
  };
}
