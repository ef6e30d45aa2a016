import { z } from "zod";
import type { Ending } from "@/lib/protocol/status";

/** Other products keep a tree of messages. Each format is read into this, and `toDocument` does the rest. */
export type Message = {
  id: string;
  parentId: string | null | undefined;
  /** `other` is left out, and its children take its place. Only its reasoning is kept, for the answer that follows. */
  role: "user" | "assistant" | "other";
  text: string;
  reasoning?: string;
  at?: number;
  model?: string;
  ending?: Ending;
  /** The product's own word for how it ended, and its error message. */
  terminalType?: string;
  error?: string;
};

export type ForeignChat = {
  source: "ChatGPT" | "Claude" | "Open WebUI" | "LibreChat";
  id?: string;
  title?: string;
  pinned?: boolean;
  archived?: boolean;
  createdAt?: number;
  updatedAt?: number;
  currentId?: string;
  messages: Message[];
};

/** For what a chat can do without: anything else than the expected counts as absent. */
export function loose<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

export const looseText = loose(z.string());
export const looseFlag = loose(z.boolean());

/** Milliseconds, from seconds, milliseconds or a written date. Below 1e11, milliseconds would mean before 1974. */
export const looseTime = loose(
  z
    .union([z.number(), z.string()])
    .transform((time) => (Number.isNaN(Number(time)) ? Date.parse(String(time)) : Number(time)))
    .transform((time) => Math.round(time < 1e11 ? time * 1000 : time))
    .pipe(z.number().positive().max(Date.UTC(9000))),
);

/** What `importedFrom` says of an attempt that some Holdfast ran. */
export const ownSource = "Holdfast";

export const unfinished: Ending = { kind: "broken", reason: "unfinished_in_export" };

/** Providers' words for an early end with a named cause. */
export function earlyEnd(reason = ""): Ending | undefined {
  return /^(length|max_(output_)?tokens|content_filter|safety)$/i.test(reason)
    ? { kind: "incomplete", reason }
    : undefined;
}

export function paragraphs(parts: (string | undefined)[]): string {
  // Not `join`, which would copy a text that grows along a branch at every step.
  return parts.reduce<string>((all, part) => (all && part ? `${all}\n\n${part}` : all || part || ""), "");
}

/** Stands in the text for a file, so that neither the reader nor a model takes the message for whole without it. */
export function leftOut(name: string | undefined): string {
  return `[Not imported: ${name || "a file"}]`;
}
