import { z } from "zod";
import { section } from "@/lib/config/section";

const budgetSchema = z
  .strictObject({
    per: z.enum(["day", "month"]).describe("The calendar period, in UTC."),
    tokens: z.int().min(0).optional().describe("The input and output tokens that each person may use."),
    cost: z.number().min(0).optional().describe("What each person may spend."),
    people: z
      .array(z.string().trim().toLowerCase().pipe(z.email("use an email address")))
      .min(1)
      .optional()
      .describe("The emails of those whom it holds, in place of the budgets that name nobody."),
  })
  .refine(({ tokens, cost }) => (tokens === undefined) !== (cost === undefined), "give either tokens or cost");

export const budgets = section("budgets", z.array(budgetSchema).default([]).describe("Limits on each person's usage."));
