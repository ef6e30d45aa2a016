import type { ZodType } from "zod";
import { once } from "@/lib/config/once";
import type { Conversation, Prisma } from "@/lib/db/generated/client";
import type { Attempt } from "@/lib/protocol/attempt";
import type { ModelList } from "@/lib/protocol/conversation";
import type { LoggedEvent } from "@/lib/protocol/events";
import type { Model } from "@/lib/providers/types";
import type { Tool, ToolServer } from "@/lib/tools/tool";

/** Somebody is about to use a model, in a conversation of this origin. With `ownPrompt`, not on what is stored there. */
export type Admission = { userId: string; origin: string; model: Model; ownPrompt?: boolean };

export type Ended = {
  attempt: Attempt;
  conversation: Pick<Conversation, "id" | "userId" | "origin" | "titlePending">;
  /** Its log, which the ending deletes. */
  events: LoggedEvent[];
  /** What the person did to bring it about: its own kind or, for a recovery, that of the attempt which they began. */
  askedAs: Attempt["kind"];
};

/** All the ways in which something optional joins the core. installed.ts lists the features. */
export type Feature = {
  /** Throws an `ApiError` to refuse. For an attempt it runs under its person's lock, in the transaction that stores it. */
  admit?: (tx: Prisma.TransactionClient, admission: Admission) => Promise<void>;
  /** Runs in the transaction that ends an attempt, so what it writes is written exactly once. */
  saveEnding?: (tx: Prisma.TransactionClient, ended: Ended) => Promise<void>;
  /** Runs once that has committed. Nothing waits for it, and a crash may skip it. */
  afterEnding?: (ended: Ended) => void;

  /** Offered while no provider is configured, with prompts to try. */
  builtInModel?: { model: Model; suggestions: ModelList["suggestions"] };
  tools?: (model: Pick<Model, "simulated">) => Tool[];
  toolServers?: () => ToolServer[];

  /** What the operator should hear at start-up. */
  warnings?: () => Promise<string[]>;
  /** Its part of holdfast.yaml. */
  section?: { name: string; schema: ZodType };
  /** The origin of its conversations, if they fail on purpose and belong in no production metric. */
  stagedOrigin?: string;
  /** Conversations of these origins are deleted an hour after their answer, and are in no backup. */
  transientOrigins?: string[];
  /** For the sidebar. `icon` is an SVG path, 24 units square. */
  links?: (viewer: { role: string }) => { href: string; label: string; icon: string }[];
  command?: { name: string; description: string; run: () => Promise<void> };
};

/** The launcher fills this in before anything else runs. */
export const features = once("features", (): Feature[] => []);

export function isStaged(origin: string): boolean {
  return features().some(({ stagedOrigin }) => stagedOrigin === origin);
}

export function transientOrigins(): string[] {
  return features().flatMap((feature) => feature.transientOrigins ?? []);
}
