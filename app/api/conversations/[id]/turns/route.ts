import { z } from "zod";
import { sendTurn } from "@/lib/attempts/commands";
import { createAttempt, modelChoice } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";
import { defaultModelFor } from "@/lib/team/access";

const body = modelChoice.extend({
  text: z.string().regex(/\S/, "The message is empty.").max(400_000, "The message is longer than 400,000 characters."),
  editOf: z.guid().optional().describe("The turn that this one is an edited version of."),
  schema: z.record(z.string(), z.unknown()).optional().describe("A JSON Schema that the answer must satisfy."),
});

export const POST = route({ summary: "Send a message", body, status: 201, answer: attemptSchema }, (call) =>
  createAttempt(call, async (asker) => {
    const model = call.body.model ?? (await defaultModelFor(call.user.denied));
    return sendTurn(asker, call.id, { ...call.body, model });
  }),
);
