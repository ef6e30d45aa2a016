import { db } from "@/lib/db/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage, maxImageBytes, maxImages, megabyte } from "@/lib/protocol/attachment-limits";
import { takesImages } from "@/lib/providers/capabilities";
import type { Model } from "@/lib/providers/types";

export type Picture = { mediaType: string; data: Uint8Array };

export const tokensPerImage = 1500;
/** In one request. Anthropic takes 32 MB of base64. */
export const maxImagesBytes = 20 * megabyte;

export function imageTokens(files: Attachment[], model: Model): number {
  return takesImages(model) ? files.filter(isImage).length * tokensPerImage : 0;
}

/** The newest of the images among these files that one request can carry to the model. */
export function imagesToShow(files: Attachment[], model: Model): Attachment[] {
  let room = maxImagesBytes;
  const newestFirst = takesImages(model) ? files.filter(isImage).reverse().slice(0, maxImages) : [];
  return newestFirst.filter(({ size }) => {
    room -= Math.min(size, maxImageBytes);
    return room >= 0;
  });
}

/** An image, or a page of a scan, as a model is shown it. */
export async function readPicture(attachmentId: string, number: number): Promise<Picture | undefined> {
  const [picture] = await db().$queryRaw<Picture[]>`
    SELECT "imageType" AS "mediaType", coalesce(image, data) AS data
    FROM "AttachmentPart" JOIN "Attachment" ON id = "attachmentId"
    WHERE id = ${attachmentId}::uuid AND number = ${number} AND "imageType" IS NOT NULL`;
  return picture;
}
