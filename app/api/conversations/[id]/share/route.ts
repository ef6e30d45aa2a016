import { z } from "zod";
import { readShare, revokeShare, shareConversation } from "@/lib/chats/sharing";
import { route } from "@/lib/http/route";
import { idSchema, shareSchema } from "@/lib/protocol/conversation";
import { audit } from "@/lib/team/audit";

export const GET = route(
  { summary: "Read a conversation's link, if it has one", answer: shareSchema },
  ({ user, id }) => readShare(user.id, id),
);

export const POST = route(
  {
    summary: "Share a conversation as it stands, or bring its link up to date",
    slow: true,
    body: z.object({
      attemptId: idSchema
        .optional()
        .describe("The attempt that you see last. If the conversation ends elsewhere: 409."),
    }),
    answer: shareSchema,
  },
  async ({ user, id, body }) => {
    const state = await shareConversation(user.id, id, body.attemptId);
    await audit(user, "share.created", id);
    return state;
  },
);

export const DELETE = route({ summary: "Revoke a conversation's link" }, async ({ user, id }) => {
  if (await revokeShare(user.id, id)) await audit(user, "share.revoked", id);
});
