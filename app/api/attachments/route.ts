import { z } from "zod";
import { uploadAttachment } from "@/lib/attachments/upload";
import { readBytes } from "@/lib/http/body";
import { route } from "@/lib/http/route";
import { attachmentName, attachmentSchema } from "@/lib/protocol/attachment";
import { maxFileBytes } from "@/lib/protocol/attachment-limits";

export const POST = route(
  {
    summary: "Upload a file, given as the body",
    upload: true,
    query: z.object({ name: attachmentName }),
    status: 201,
    answer: attachmentSchema,
  },
  async ({ user, query, request }) => uploadAttachment(user.id, query.name, await readBytes(request, maxFileBytes)),
);
