import { useRef, useState } from "react";
import useSWR from "swr";
import { request } from "@/lib/client/request";
import type { Attachment, Upload } from "@/lib/protocol/attachment";
import { maxAttachments } from "@/lib/protocol/attachment-limits";
import type { ApiError } from "@/lib/protocol/error";
import { upload } from "./upload";

type Uploading = { key: number; name: string; cancel: () => void };

export type DraftFiles = {
  files: Upload[];
  uploading: Uploading[];
  /** Why files were not attached. */
  errors: string[];
  /** Why the files that are attached cannot go to this model. */
  unsuited?: string;
  add: (files: File[]) => void;
  remove: (file: Attachment) => void;
  clearErrors: () => void;
};

/** Uploads files into a draft, and asks the server whether they suit the model. */
export function useFiles(
  files: Upload[],
  change: (update: (files: Upload[]) => Upload[]) => void,
  model: string | undefined,
): DraftFiles {
  const [uploading, setUploading] = useState<Uploading[]>([]);
  const [errors, setErrors] = useState<string[]>([]);
  const count = useRef(0);
  const started = useRef<Promise<unknown>>(Promise.resolve());

  const body = { model, attachments: files.map(({ id }) => id) };
  const { error } = useSWR<unknown, ApiError>(
    model && files.length > 0 ? ["/api/attachments/check", body] : null,
    () => request("/api/attachments/check", { body }),
    { shouldRetryOnError: false },
  );

  /** Uploads run side by side, but a file joins the draft only after the `earlier` ones: the order may matter. */
  const start = async (file: File, earlier: Promise<unknown>): Promise<void> => {
    const controller = new AbortController();
    const cancelled = new Promise((resolve) => controller.signal.addEventListener("abort", resolve));
    const entry = { key: ++count.current, name: file.name, cancel: () => controller.abort() };
    setUploading((all) => [...all, entry]);
    try {
      const uploaded = await upload(file, controller.signal);
      await Promise.race([earlier, cancelled]);
      if (!controller.signal.aborted) change((all) => [...all, uploaded]);
    } catch (failure) {
      if (!controller.signal.aborted) setErrors((all) => [...all, (failure as Error).message]);
    }
    setUploading((all) => all.filter((other) => other !== entry));
  };

  return {
    files,
    uploading,
    errors,
    // Any other failure says nothing about the files, and sending checks them again.
    unsuited: error?.status === 422 || error?.status === 404 ? error.message : undefined,
    add: (added) => {
      const room = maxAttachments - files.length - uploading.length;
      const left = added.slice(room).map(({ name }) => `“${name}”`);
      setErrors(
        left.length > 0 ? [`A message takes at most ${maxAttachments} files. Left out: ${left.join(", ")}.`] : [],
      );
      for (const file of added.slice(0, room)) {
        started.current = Promise.all([started.current, start(file, started.current)]);
      }
    },
    remove: ({ id }) => {
      change((all) => all.filter((file) => file.id !== id));
      // If this fails, the file expires.
      fetch(`/api/attachments/${id}`, { method: "DELETE" }).catch(() => {});
    },
    clearErrors: () => setErrors([]),
  };
}
