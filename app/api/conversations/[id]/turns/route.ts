import { z } from "zod";
import { sendTurn } from "@/lib/attempts/commands";
import { sendOrQueue } from "@/lib/attempts/queue/add";
import { attemptOptions, createAttempt, createsAttempt } from "@/lib/http/attempts";
import { route } from "@/lib/http/route";
import { attachmentIds } from "@/lib/protocol/attachment";
import { idSchema, queuedMessageSchema } from "@/lib/protocol/conversation";
import { defaultModelFor } from "@/lib/team/access";

const body = attemptOptions
  .extend({
    text: z.string().max(400_000, "The message is longer than 400,000 characters."),
    attachments: attachmentIds.optional().describe("Uploaded files. With any, the text may be empty."),
    presetId: z.guid().nullable().optional().describe("The preset to answer with."),
    editOf: z.guid().optional().describe("The turn that this one is an edited version of."),
    follows: idSchema
      .nullable()
      .optional()
      .describe("The attempt that you see last, or null if you see none. If the conversation ends elsewhere: 409."),
    schema: z.record(z.string(), z.unknown()).optional().describe("A JSON Schema that the answer must satisfy."),
    queue: z.boolean().optional().describe("While an answer is not over: 202, and it is sent when that has completed."),
  })
  .refine(({ queue, editOf }) => !(queue && editOf), { path: ["queue"], error: "An edit cannot be queued." });

export const POST = route(
  { summary: "Send a message", body, ...createsAttempt, accepted: queuedMessageSchema },
  (call) =>
    createAttempt(call, async (asker) => {
      const defaultModel = call.body.model ? undefined : await defaultModelFor(call.user.denied);
      const send = call.body.queue ? sendOrQueue : sendTurn;
      return send(call.runtime, asker, call.id, { ...call.body, defaultModel });
    }),
);
