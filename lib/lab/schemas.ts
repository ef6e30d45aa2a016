import { z } from "zod";

/** The first is as good as the common SDKs. The others each make a mistake that apps make on top of them. */
export const clientKind = z.enum(["careful", "erasing", "trusting"]);

export const newRunSchema = z.strictObject({
  scenario: z.string().max(100),
  speed: z.enum(["slow", "normal", "fast"]).default("normal"),
  position: z.int().min(1).max(1000).optional().describe("How many words pass before the fault."),
  model: z.string().max(300).optional().describe("A real model to lay the fault over. For admins."),
});

const answerSchema = z.object({
  text: z.string(),
  refusal: z.string(),
  status: z.enum(["streaming", "finished", "early", "error", "stopped"]),
  erased: z.string().describe("Text that it showed, and then took away."),
});

const screenSchema = answerSchema.extend({
  retries: z.number(),
  judged: answerSchema.optional().describe("The answer that the verdict is about, once a Retry has replaced it."),
});

const stepSchema = z.object({
  bytes: z.number(),
  sample: z.string().describe("The start of the chunk."),
  frame: z.string().nullable().describe("The name of the frame that this chunk completed."),
  event: z.enum(["text", "other", "end", "rejected", "ignored"]).nullable().describe("What Holdfast made of it."),
});

const wireSchema = z.object({
  steps: z.array(stepSchema).describe("One for each chunk of bytes."),
  faultAt: z.number().nullable().describe("How many steps came before the fault."),
  endings: z.object({ bytes: z.string(), frames: z.string(), events: z.string() }).nullable(),
});

const findingSchema = z.object({
  shown: z.number().describe("Characters on the screen."),
  lost: z.number().describe("Characters that reached it intact, and are not on the screen."),
  missed: z.number().optional().describe("Characters that the model sent intact, and that never reached its screen."),
  blank: z.boolean().optional().describe("The model gave output, and nothing on the screen says so."),
  recovered: z.boolean().optional().describe("The answer broke, and then ended whole with no click."),
  altered: z.object({ said: z.string(), shown: z.string() }).nullable().describe("Where it parts from the model."),
  claim: z.string(),
  claimIs: z.enum(["true", "lucky", "falsely_finished", "falsely_broken"]),
});

const judgement = z.object({ grade: z.enum(["wrong", "equal", "better"]), words: z.string() });
const verdictSchema = z.object({ typical: judgement, holdfast: judgement });

const side = z.enum([...clientKind.options, "holdfast"]);

const recordSchema = z.object({
  scenario: z.string(),
  simulated: z.boolean(),
  wire: wireSchema,
  screens: z.record(clientKind, screenSchema),
  conversations: z.record(side, z.string()).describe("The conversation that holds each side's invoices."),
  narration: z.string().nullable().describe("What the lab is doing at this moment, besides passing bytes."),
  offline: z.boolean(),
  truth: z.string().nullable(),
  findings: z.record(side, findingSchema).nullable(),
});

export const runSchema = recordSchema.extend({
  id: z.string(),
  playing: z.boolean(),
  invoices: z.record(side, z.array(z.object({ number: z.number(), customer: z.string(), amount: z.number() }))),
  verdicts: z.record(clientKind, verdictSchema).nullable(),
  row: z
    .object({
      id: z.string(),
      status: z.string(),
      reason: z.string().nullable(),
      lastSeq: z.number(),
      characters: z.number(),
      live: z.boolean(),
    })
    .nullable()
    .describe("Holdfast's newest attempt, as Postgres has it."),
});

export type ClientKind = z.infer<typeof clientKind>;
export type Side = z.infer<typeof side>;
export type NewRun = z.infer<typeof newRunSchema>;
export type Screen = z.infer<typeof screenSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Wire = z.infer<typeof wireSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type RunRecord = z.infer<typeof recordSchema>;
export type Run = z.infer<typeof runSchema>;
