import { z } from "zod";
import { finalStatuses } from "@/lib/protocol/status";

const days = "7d|30d|90d|2\\d{3}-(0[1-9]|1[0-2])";

export const usageQuery = z.object({
  range: z
    .string()
    .regex(new RegExp(`^(${days})$`), "must be 7d, 30d, 90d or a month such as 2027-01")
    .default("30d")
    .describe("Whole UTC days up to today, or a month such as 2027-01."),
});

export const reliabilityQuery = z.object({
  range: z
    .string()
    .regex(new RegExp(`^(1h|24h|${days})$`), "must be 1h, 24h, 7d, 30d, 90d or a month such as 2027-01")
    .default("7d")
    .describe("Whole minutes, hours or UTC days up to now, or a month such as 2027-01."),
  model: z.string().max(500).optional(),
  lab: z
    .enum(["0", "1"])
    .default("0")
    .describe("1 gives the lab's runs and the simulated model's answers, and nothing else."),
});

export const attemptsQuery = reliabilityQuery.extend({
  period: z.iso
    .datetime()
    .startsWith("2", "must be in this millennium")
    .optional()
    .describe("The start of one minute, hour or day of the range."),
  figure: z
    .enum(["ending", "turn", "interruptedWithText", "continued", "reusedCalls", "firstDelta", "silence"])
    .optional(),
  value: z
    .string()
    .regex(/^[\w:]{1,80}$/)
    .optional()
    .describe("The metric's value, such as completed:empty."),
  atLeast: z.coerce
    .number()
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("For the two times: the lowest bucket to list."),
  after: z.guid().optional().describe("The last attempt of the page before."),
});

const histogram = z.array(z.number()).describe("Attempts by bucket. lib/telemetry/time-bounds.ts has the bounds.");

const summary = z.object({
  attempts: z.number(),
  statuses: z.record(z.enum(finalStatuses), z.number()),
  endings: z.record(z.string(), z.number()).describe("By `<status>:<reason or outcome>`."),
  turns: z.number().describe("Turns whose first attempt ended, other than by Stop."),
  turnsWhole: z.number().describe("Turns that completed with no click, at once or by recovery."),
  turnsNeedingRecovery: z.number(),
  interruptedWithText: z.number(),
  empty: z.number(),
  continued: z.number(),
  recovered: z.number().describe("Continuations that completed with text or a tool call."),
  reusedCalls: z.number(),
  firstDelta: histogram,
  silence: histogram,
});

export const reliabilitySchema = z.object({
  unit: z.enum(["minute", "hour", "day"]),
  total: summary,
  periods: z.array(summary.extend({ start: z.string() })),
  models: z.array(summary.extend({ model: z.string() })),
});

const text = z.string().nullable();
const number = z.number().nullable();

export const recordPageSchema = z.object({
  attempts: z.array(
    z.object({
      id: z.string(),
      endedAt: z.string(),
      model: z.string(),
      kind: z.string(),
      status: z.string(),
      reason: text,
      outcome: text,
      problem: text,
      httpStatus: number,
      terminalType: text,
      responseId: text,
      lastSeq: z.number(),
      providerSeq: number,
      characters: z.number(),
      firstDeltaMs: number,
      silenceMs: number,
      reusedCalls: z.number(),
      inputTokens: z.number(),
      outputTokens: z.number(),
      estimated: z.boolean(),
    }),
  ),
  more: z.boolean(),
});

const amounts = z.object({
  attempts: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cost: z.number(),
  estimated: z.number().describe("Attempts whose tokens are an estimate."),
  unpriced: z.number().describe("Attempts that used tokens of a model with no price. They add no cost."),
});

export const usageSchema = z.object({
  currency: z.string(),
  total: amounts,
  days: z.array(amounts.extend({ start: z.string() })),
  models: z.array(amounts.extend({ model: z.string() })),
  people: z.array(amounts.extend({ userId: z.string(), name: text, email: text })).describe("Nameless once deleted."),
});

export type ReliabilityQuery = z.infer<typeof reliabilityQuery>;
export type AttemptsQuery = z.infer<typeof attemptsQuery>;
export type Metric = NonNullable<AttemptsQuery["figure"]>;
export type Summary = z.infer<typeof summary>;
export type Reliability = z.infer<typeof reliabilitySchema>;
export type RecordPage = z.infer<typeof recordPageSchema>;
export type Amounts = z.infer<typeof amounts>;
export type Usage = z.infer<typeof usageSchema>;
