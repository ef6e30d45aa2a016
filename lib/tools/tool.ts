import { z } from "zod";
import type { ToolOffer } from "@/lib/providers/types";

export type ToolContext = {
  /** The same for every repeat of this call. Hand it to any service that can deduplicate. */
  idempotencyKey: string;
  userId: string;
  conversationId: string;
  /** Aborted on Stop, at shutdown and at the tool's timeout. */
  signal: AbortSignal;
};

/** `isError` is the tool's word that the effect did not happen. A tool that cannot tell throws instead. */
export type ToolReply = { text: string; isError: boolean };

export type Tool = ToolOffer & {
  /** What the ledger knows it by. Unlike its name, this never depends on which other tools are on offer. */
  id: string;
  sideEffects: boolean;
  needsApproval: boolean;
  timeoutMs: number;
  /** What is wrong with the arguments, and nothing for valid ones. */
  check: (args: unknown) => string[];
  run: (args: unknown, context: ToolContext) => Promise<ToolReply>;
};

/** Throw this when the tool did nothing. After any other error its outcome is unknown. */
export class ToolFailure extends Error {}

type Definition<Args> = {
  name: string;
  description: string;
  schema: z.ZodType<Args>;
  sideEffects: boolean;
  needsApproval?: boolean;
  timeoutSeconds?: number;
  /** What it returns goes to the model as JSON. */
  run: (args: Args, context: ToolContext) => Promise<unknown>;
};

export function defineTool<Args>(definition: Definition<Args>): Tool {
  const { name, description, schema, sideEffects, needsApproval = false, timeoutSeconds = 60 } = definition;
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, { io: "input" });
  return {
    id: name,
    name,
    description,
    parameters,
    sideEffects,
    needsApproval,
    timeoutMs: timeoutSeconds * 1000,
    check: (args) =>
      schema.safeParse(args).error?.issues.map(({ path, message }) => `/${path.join("/")} ${message}`) ?? [],
    run: async (args, context) => {
      try {
        return { text: JSON.stringify((await definition.run(schema.parse(args), context)) ?? null), isError: false };
      } catch (error) {
        if (error instanceof ToolFailure) return { text: error.message, isError: true };
        throw error;
      }
    },
  };
}

/** A source of tools that can come and go. `tools` gives null while it is away. */
export type ToolServer = { id: string; tools: () => Promise<Tool[] | null>; close: () => Promise<void> };
