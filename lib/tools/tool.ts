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

/** `refused` proves that nothing happened. An `error` does not: it may have come after the effect. */
export type ToolReply = { outcome: "success" | "refused" | "error"; text: string };

export type Tool = ToolOffer & {
  /** What the ledger knows it by. Unlike its name, this never depends on which other tools are on offer. */
  id: string;
  /** Its name for people. */
  title?: string;
  sideEffects: boolean;
  /** The same call twice has the effect of one. */
  idempotent: boolean;
  needsApproval: boolean;
  timeoutMs: number;
  /** What is wrong with the arguments, and nothing for valid ones. */
  check: (args: unknown, userId: string) => Promise<string[]>;
  /** Rejects when there was no reply, which leaves the outcome unknown. */
  run: (args: unknown, context: ToolContext) => Promise<ToolReply>;
};

/** Throw this when the tool did nothing. After any other error its outcome is unknown. */
export class ToolFailure extends Error {}

type Definition<Args> = {
  name: string;
  title?: string;
  description: string;
  schema: z.ZodType<Args>;
  sideEffects: boolean;
  needsApproval?: boolean;
  timeoutSeconds?: number;
  /** What it returns goes to the model as JSON. */
  run: (args: Args, context: ToolContext) => Promise<unknown>;
};

export function defineTool<Args>(definition: Definition<Args>): Tool {
  const { name, title, description, schema, sideEffects, needsApproval = false, timeoutSeconds = 60 } = definition;
  const declared = new Set<string>();
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      for (const field in jsonSchema.properties) declared.add(field);
    },
  });
  return {
    id: name,
    name,
    title,
    description,
    parameters,
    sideEffects,
    idempotent: false,
    needsApproval,
    timeoutMs: timeoutSeconds * 1000,
    check: async (args) => {
      const { error, data } = schema.safeParse(args);
      if (error) return error.issues.slice(0, 20).map(({ path, message }) => `/${path.join("/")} ${message}`);
      // zod drops a field that it does not know, and the tool would then run without something that was approved.
      const dropped = droppedFields(args, data).filter((field) => !declared.has(field));
      return dropped.slice(0, 20).map((field) => `This tool has no field ${JSON.stringify(field)}`);
    },
    run: async (args, context) => {
      try {
        const result = await definition.run(schema.parse(args), context);
        return { outcome: "success", text: JSON.stringify(result ?? null) };
      } catch (error) {
        if (error instanceof ToolFailure) return { outcome: "refused", text: error.message };
        throw error;
      }
    },
  };
}

function droppedFields(given: unknown, kept: unknown): string[] {
  if (!given || !kept || typeof given !== "object" || typeof kept !== "object") return [];
  return Object.entries(given).flatMap(([field, value]) => {
    if (field in kept) return droppedFields(value, kept[field as keyof typeof kept]);
    return Array.isArray(given) ? [] : [field];
  });
}

/** A source of tools that can come and go. `tools` gives null while it is unavailable. */
export type ToolServer = { id: string; tools: () => Promise<Tool[] | null>; close: () => Promise<void> };
