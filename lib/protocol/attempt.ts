import { z } from "zod";
import { finalStatuses, liveStatuses } from "./status";

export const effortSchema = z.enum(["low", "medium", "high"]);

export const toolCallSchema = z.object({
  id: z.string(),
  name: z.string(),
  title: z.string().nullable().describe("The tool's name for people, if it has one."),
  arguments: z.string().describe("Exactly as the model wrote them, even when cut."),
  state: z.enum(["requested", "started", "succeeded", "failed", "denied", "invalid", "abandoned", "unknown"]),
  result: z.string().nullable(),
  reused: z.boolean().describe("The result is that of an earlier attempt: nothing ran."),
  resolved: z.boolean().describe("The state is the person's word. A late result from the tool replaces it."),
  noEffect: z
    .boolean()
    .describe("It failed, and is known to have changed nothing. An error alone does not prove that."),
  reruns: z.number().describe("How often the person has had it run again."),
  idempotencyKey: z.string(),
  sideEffects: z.boolean(),
  whole: z.boolean().describe("False when the arguments were cut or are not JSON, which makes the call a draft."),
  textOffset: z.number().describe("The call's place in the attempt's text, in UTF-16 code units."),
  heard: z.boolean().describe("The result reached the model."),
  approval: z.enum(["pending", "granted"]).nullable(),
  earlier: z
    .array(z.object({ arguments: z.string(), state: z.string(), result: z.string().nullish() }))
    .describe("Earlier calls to the same tool, in this turn or its edited versions, that this one may repeat."),
});

/** A provider's failure, in terms that tell a person what to do about it. */
const problems = [
  "bad_key",
  "no_quota",
  "rate_limit",
  "unknown_model",
  "wrong_base_url",
  "context_too_long",
  "content_filter",
  "unreachable",
  "untrusted_certificate",
  "unavailable",
  "bad_request",
] as const;

const diagnosticsSchema = z
  .object({
    responseId: z.string(),
    importedFrom: z.string().describe("The product whose export it came from."),
    terminalType: z.string().describe("The provider's terminal event or finish reason, as it was sent."),
    providerSeq: z.number().describe("The provider's number on the last accepted delta."),
    gap: z.object({ expected: z.number(), received: z.number() }),
    problem: z.enum(problems),
    message: z.string().describe("The provider's own words. They may quote the prompt, so only the owner sees them."),
    httpStatus: z.number(),
    retryAfterMs: z.number(),
    tries: z
      .array(z.object({ problem: z.enum(problems), httpStatus: z.number().optional(), waitMs: z.number() }))
      .describe("Requests that were refused and then sent again."),
    workarounds: z
      .array(
        z.enum([
          "system_as_user",
          "reasoning_echoed",
          "thinking_dropped",
          "summaries_dropped",
          "temperature_dropped",
          "effort_dropped",
        ]),
      )
      .describe("How the request was changed in form, because the provider refused it as it was."),
    inputTruncated: z
      .boolean()
      .describe("The provider counted far fewer tokens than it was sent, so it cut the prompt."),
    omittedTools: z.array(z.string()).describe("Tools past the most that the provider takes."),
    skippedEvents: z.number(),
    unsupported: z.array(z.string()).describe("Output item types that Holdfast cannot show."),
    omittedTurns: z.number().describe("Old turns left out to fit the model's window."),
    windowUsed: z.number().describe("The share of the room for history that the conversation takes, from a half up."),
    omittedImages: z.number().describe("Images in the turns that were sent which the model was not shown."),
    toolsOffered: z.number(),
    unavailableToolServers: z.array(z.string()),
    usage: z.object({
      inputTokens: z.number(),
      outputTokens: z.number(),
      cacheReadTokens: z.number().optional().describe("The part of the input that came from the provider's cache."),
      cacheWriteTokens: z.number().optional().describe("The part of the input that Anthropic wrote to its cache."),
      requests: z.number().optional().describe("How many requests these are the sum of, if several."),
      estimated: z.boolean().optional(),
    }),
    firstDeltaMs: z.number().describe("The wait for the first delta."),
    silenceMs: z.number().describe("From the last delta to the end."),
  })
  .partial();

const structuredSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("valid"), value: z.unknown() }),
  z.object({ state: z.literal("draft"), errors: z.array(z.string()) }),
]);

const sourceSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("file"),
    attachmentId: z.string().nullable().describe("Null in an imported attempt."),
    name: z.string(),
    places: z
      .array(z.string())
      .nullable()
      .describe("The pages, slides or rows that were sent. Null for the whole file."),
    parts: z.array(z.number()).optional().describe("The numbers of those places."),
    summary: z.string().optional().describe("The same in words: pages 41–43 and 217 of 300."),
    warning: z.string().optional().describe("What could not be read of the file in the first place."),
    fromPreset: z.boolean().optional(),
  }),
  z.object({ type: z.literal("url"), url: z.string(), title: z.string().nullable() }),
]);

const recoverySchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("due"), at: z.string(), kind: z.enum(["continue", "retry"]), model: z.string() }),
  z.object({ state: z.literal("begun"), attemptId: z.string() }),
  z.object({ state: z.literal("cancelled") }),
  z.object({ state: z.literal("gave_up"), code: z.string(), message: z.string() }),
]);

export const attemptSchema = z.object({
  id: z.string(),
  turnId: z.string(),
  kind: z.enum(["initial", "retry", "continue"]),
  continuesId: z.string().nullable(),
  automatic: z.boolean().describe("The server began it, to recover the attempt before."),
  model: z.string(),
  effort: effortSchema
    .nullable()
    .describe("The effort that was asked for. Null leaves it to the preset, or the model."),
  imported: z.boolean().describe("It came from a file. This server never ran it."),
  status: z.enum([...liveStatuses, ...finalStatuses]),
  reason: z.string().nullable(),
  outcome: z.enum(["message", "tool_call", "refusal", "unsupported", "empty"]).nullable(),
  lastSeq: z.number(),
  text: z.string(),
  reasoning: z.string(),
  refusal: z.string(),
  toolCalls: z.array(toolCallSchema),
  sources: z.array(sourceSchema).describe("The files that the model was sent, and the addresses that it cited."),
  structured: structuredSchema.nullable().describe("Null unless the turn carries a JSON Schema."),
  recovery: recoverySchema.nullable().describe("What came of its break. Null if there is nothing to recover."),
  actions: z.array(z.enum(["stop", "approve", "deny", "retry", "continue", "resolve"])),
  diagnostics: diagnosticsSchema,
  createdAt: z.string(),
});

export type Effort = z.infer<typeof effortSchema>;
export type ToolCall = z.infer<typeof toolCallSchema>;
export type Problem = (typeof problems)[number];
export type Diagnostics = z.infer<typeof diagnosticsSchema>;
export type Structured = z.infer<typeof structuredSchema>;
export type Recovery = z.infer<typeof recoverySchema>;
export type Source = z.infer<typeof sourceSchema>;
export type FileSource = Extract<Source, { type: "file" }>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Action = Attempt["actions"][number];
export type Outcome = NonNullable<Attempt["outcome"]>;
