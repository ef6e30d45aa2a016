import { z } from "zod";
import { readableAttachment, wereReadFor } from "@/lib/attachments/access";
import { numbersFrom, readParts } from "@/lib/attachments/parts";
import { route } from "@/lib/http/route";
import { partListSchema } from "@/lib/protocol/attachment";
import { partsPerPage } from "@/lib/protocol/attachment-limits";

const number = z.coerce.number<string>().int().min(1).max(1e6);

export const GET = route(
  {
    summary: "Read a file as a model is given it",
    query: z.object({
      from: number.default(1).describe(`The first of ${partsPerPage} parts.`),
      only: z
        .string()
        .transform((list) => list.split(","))
        .pipe(z.array(number).max(partsPerPage))
        .optional()
        .describe("In place of `from`: the parts' numbers, with commas between."),
      attemptId: z.guid().optional().describe("An attempt of yours that read those parts, which lets you see them."),
    }),
    answer: partListSchema,
  },
  async ({ user, id, query: { from, only, attemptId } }) => {
    if (!(only && attemptId && (await wereReadFor(user.id, attemptId, id, only))))
      await readableAttachment(user.id, id);
    const found = await readParts(id, only ?? numbersFrom(from, partsPerPage + 1));
    return {
      parts: found.slice(0, partsPerPage).map(({ attachmentId, ...part }) => part),
      more: found.length > partsPerPage,
    };
  },
);
