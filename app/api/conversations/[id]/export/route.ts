import { z } from "zod";
import { documentSchema } from "@/lib/chats/export/document";
import { toMarkdown } from "@/lib/chats/export/markdown";
import { readDocuments } from "@/lib/chats/export/read";
import { download } from "@/lib/http/download";
import { route } from "@/lib/http/route";
import { idSchema } from "@/lib/protocol/conversation";
import { notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";

export const GET = route(
  {
    summary: "Download a conversation: every branch as JSON, or one as Markdown",
    slow: true,
    query: z.object({
      format: z.enum(["json", "markdown"]).default("json"),
      attemptId: idSchema
        .optional()
        .describe("For Markdown: the branch that ends at this attempt, not the current one."),
    }),
    produces: ["text/markdown"],
    answer: documentSchema,
  },
  async ({ user, id, query }) => {
    const [document] = await readDocuments(user.id, [id]);
    if (!document) throw notFound("conversation");
    const { attemptId } = query;
    if (attemptId && !document.turns.some(({ attempts }) => attempts.some(({ id }) => id === attemptId))) {
      throw notFound("attempt in this conversation");
    }
    const headAttemptId = attemptId ?? document.headAttemptId;
    await audit(user, "export.downloaded", id);
    const name = document.title ?? "";
    return query.format === "markdown"
      ? download(toMarkdown({ ...document, headAttemptId }), "text/markdown; charset=utf-8", name, "md")
      : download(JSON.stringify(document, null, 2), "application/json", name, "json");
  },
);
