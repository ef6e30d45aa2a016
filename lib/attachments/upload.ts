import { db, type Queryable } from "@/lib/db/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { cleanText, truncate } from "@/lib/protocol/text";
import { estimateTokens } from "@/lib/providers/context-window";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { tokensPerImage } from "./images";
import { quoted } from "./parts";
import { checkQuota } from "./quota";
import type { Part } from "./reader/parts";
import { recognise } from "./recognise";
import { summary, toAttachment } from "./store";

/** The only way that a file is stored, uploaded or imported. It is read once, here. */
export async function uploadAttachment(userId: string, name: string, data: Buffer<ArrayBuffer>): Promise<Attachment> {
  const { mediaType, parts, notes, encoding } = await recognise(name, data);
  const sum = (of: (part: Part) => number): number => parts.reduce((total, part) => total + of(part), 0);
  const whole = parts.map(({ text }) => text).join("");
  const tokens =
    (whole ? estimateTokens(quoted(name, whole)) : 0) + sum(({ imageType }) => (imageType ? tokensPerImage : 0));
  // A few kilobytes can unpack into megabytes.
  const storedBytes = Math.max(
    data.length,
    sum(({ text, image }) => Buffer.byteLength(text) + (image?.length ?? 0)),
  );
  const warning = cleanText(truncate(notes.join(" "), 1000)) || null;

  async function store(tx: Queryable): Promise<Attachment> {
    await checkQuota(tx, userId, name, storedBytes);
    const file = { userId, name, mediaType, size: data.length, storedBytes, tokens, warning, encoding, data };
    const stored = await tx.attachment.create({ data: file, select: summary });
    await storeParts(tx, stored.id, parts);
    return toAttachment(stored);
  }
  return inSlowQueue(userId, () => db().$transaction(store));
}

async function storeParts(tx: Queryable, id: string, parts: Part[]): Promise<void> {
  const rows = parts.map(({ place, text, lead, imageType, image }, index) => ({
    number: index + 1,
    place: cleanText(place),
    text: cleanText(text),
    lead: lead && cleanText(lead),
    tokens: estimateTokens(text),
    imageType,
    image: image && Buffer.from(image).toString("base64"),
  }));
  await tx.$executeRaw`
    INSERT INTO "AttachmentPart" ("attachmentId", number, place, text, lead, tokens, terms, "imageType", image)
    SELECT ${id}::uuid, number, place, text, lead, tokens, passage_terms(place || ' ' || text), "imageType", decode(image, 'base64')
    FROM json_to_recordset(${JSON.stringify(rows)}::text::json)
      AS part (number int, place text, text text, lead text, tokens int, "imageType" text, image text)`;
}
