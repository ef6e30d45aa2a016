import { z } from "zod";
import { emailSchema, groupName } from "@/lib/auth/schemas";

const kind = z.object({ per: z.enum(["day", "month"]), measure: z.enum(["tokens", "cost"]) });

export const budgetInput = z
  .strictObject({
    ...kind.shape,
    limit: z.number("Give the limit as a number.").min(0, "A limit cannot be below zero.").max(1e15),
    email: emailSchema.optional().describe("The one person whom it is for."),
    group: groupName
      .optional()
      .describe("The group, each of whose members it is for. With neither, it is for everybody."),
  })
  .refine(({ email, group }) => !(email && group), "Name a person or a group, not both.");

const budgetSchema = kind.extend({
  id: z.string().nullable().describe("Null for one that is set in holdfast.yaml."),
  limit: z.number(),
  email: z.string().nullable(),
  group: z.string().nullable(),
});

const balanceSchema = kind.extend({ limit: z.number(), used: z.number(), renewsAt: z.string() });

export const balancesSchema = z.object({ currency: z.string(), balances: z.array(balanceSchema) });

export const overviewSchema = z.object({
  currency: z.string(),
  budgets: z.array(budgetSchema.extend({ matchesNobody: z.boolean() })),
  near: z
    .array(balanceSchema.extend({ name: z.string(), email: z.string() }))
    .describe("Those who have used 80% or more."),
  unpriced: z.array(z.string()).describe("The models that a budget in money rules out."),
});

export type BudgetInput = z.infer<typeof budgetInput>;
export type Budget = z.infer<typeof budgetSchema>;
export type Balance = z.infer<typeof balanceSchema>;
export type Balances = z.infer<typeof balancesSchema>;
export type Overview = z.infer<typeof overviewSchema>;
