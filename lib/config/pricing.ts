import { z } from "zod";
import { modelPattern } from "./models";

const amount = z.number().min(0).max(1e9);

const price = z.strictObject({
  model: modelPattern.describe("A model's id, or `<provider id>/*` for its models that have no price of their own."),
  input: amount.describe("The price of a million input tokens."),
  output: amount.describe("The price of a million output tokens."),
  cacheRead: amount
    .optional()
    .describe("The same for input that is read from the provider's cache. By default `input`."),
  cacheWrite: amount
    .optional()
    .describe("The same for input that Anthropic writes to its cache. By default 1.25 times `input`."),
});

export const pricingSchema = z
  .strictObject({
    currency: z
      .string()
      .trim()
      .toUpperCase()
      .regex(/^[A-Z]{3}$/, "use a three-letter code, such as USD or EUR")
      .default("USD")
      .describe("The currency of all prices and budgets."),
    models: z
      .array(price)
      .refine((prices) => new Set(prices.map(({ model }) => model)).size === prices.length, "give each model one price")
      .default([])
      .describe("The prices."),
  })
  .prefault({});
