import { z } from "zod";

export const toolsSchema = z
  .strictObject({
    examples: z.boolean().default(false).describe("Offer the example tools to real models too."),
    maxRounds: z.int().min(1).max(100).default(12).describe("Provider requests in one attempt."),
    maxResultCharacters: z.int().min(100).default(50_000).describe("A longer result is cut, and says so."),
  })
  .prefault({});
