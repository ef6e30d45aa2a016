import { z } from "zod";
import { documentSchema } from "@/lib/chats/export/document";
import { toMarkdown } from "@/lib/chats/export/markdown";
import { readDocuments } from "@/lib/chats/export/read";
import { download } from "@/lib/http/download";
import { route } from "@/lib/http/route";
import { notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";

export const GET = route(
  {
    summary: "Download a conversation: every branch as JSON, or the current one as Markdown",
    slow: true,
    query: z.object({ format: z.enum(["json", "markdown"]).default("json") }),
    produces: ["text/markdown"],
    answer: documentSchema,
  },
  async ({ user, id, query }) => {
    const [document] = await readDocuments(user.id, [id]);
    if (!document) throw notFound("conversation");
    await audit(user, "export.downloaded", id);
    const name = document.title ?? "";
    return query.format === "markdown"
      ? download(toMarkdown(document), "text/markdown; charset=utf-8", name, "md")
      : download(JSON.stringify(document, null, 2), "application/json", name, "json");
  },
);
