import { z } from "zod";
import { uploadAttachment } from "@/lib/attachments/upload";
import { readBytes } from "@/lib/http/body";
import { route } from "@/lib/http/route";
import { uploadSchema } from "@/lib/protocol/attachment";
import { maxFileBytes } from "@/lib/protocol/attachment-limits";

// Control characters could break a header, and those that reorder text could disguise an extension.
const name = z
  .string()
  .trim()
  .min(1)
  .max(255)
  .overwrite((text) => text.replace(/[\p{Cc}\p{Bidi_Control}/\\]/gu, "_"));

export const POST = route(
  {
    summary: "Upload a file, given as the body",
    upload: true,
    query: z.object({ name }),
    status: 201,
    answer: uploadSchema,
  },
  async ({ user, query, request }) => uploadAttachment(user.id, query.name, await readBytes(request, maxFileBytes)),
);
