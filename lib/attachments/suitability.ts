import { db, type Queryable } from "@/lib/db/client";
import type { Attachment, Suitability } from "@/lib/protocol/attachment";
import { isImage, maxImages, megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import { takesImages } from "@/lib/providers/capabilities";
import { inputBudget } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { imagesToShow, imageTokens, maxImagesBytes } from "./images";

function unsuited({ name }: Attachment, cause: string): ApiError {
  return new ApiError(422, "unsuited_to_model", `“${name}” ${cause}`);
}

/** Refuses, by name, an image or a scan that the model would not see. */
export async function checkImages(files: Attachment[], model: Model, tx: Queryable = db()): Promise<void> {
  const shown = imagesToShow(files, model);
  const image = files.findLast((file) => isImage(file) && !shown.includes(file));
  const limit = `${maxImages} images or ${maxImagesBytes / megabyte} MB of them`;
  if (image && takesImages(model)) throw unsuited(image, `takes this message past ${limit}. Send it in another.`);
  if (image) throw unsuited(image, `is an image, and ${model.name} takes none. Remove it, or pick another model.`);

  const unseen = await unseenPages(tx, files, model);
  const scan = files.find(({ id }) => unseen.get(id) === "all");
  if (scan) throw unsuited(scan, `is a scan, and ${model.name} takes no images. Pick another model, or run OCR on it.`);
}

/** Refuses images that do not fit the window beside `otherTokens`. Any other file can be read in parts. */
export function checkLength(files: Attachment[], model: Model, otherTokens = 0): void {
  const image = files.findLast(isImage);
  if (!image || imageTokens(files, model) <= Math.max(0, inputBudget(model) - otherTokens)) return;
  throw unsuited(image, `does not fit in the window of ${model.name}. Send fewer images, or pick another model.`);
}

/** What can be told before sending. The receipt under the answer tells the rest. */
export async function checkFiles(files: Attachment[], model: Model): Promise<Suitability> {
  await checkImages(files, model);
  checkLength(files, model);
  const unseen = await unseenPages(db(), files, model);
  const budget = inputBudget(model);
  const upTo = (most: number): number => files.reduce((sum, { tokens }) => sum + (tokens <= most ? tokens : 0), 0);
  // When they do not all fit, the smallest still go whole.
  const fits = ({ tokens }: Attachment): boolean => upTo(Infinity) <= budget || upTo(tokens) <= budget / 5;
  const noteOn = (file: Attachment): string | undefined => {
    if (unseen.has(file.id)) return `${model.name} takes no images, so its scanned pages are left out.`;
    if (fits(file) || isImage(file)) return undefined;
    return file.tokens > budget
      ? "Too long to send whole, so it is read in parts."
      : "With the others, it may be read in parts.";
  };
  return { notes: Object.fromEntries(files.map((file) => [file.id, noteOn(file)]).filter(([, note]) => note)) };
}

/** For a model that takes no images: the documents that have pages as pictures. */
async function unseenPages(tx: Queryable, files: Attachment[], model: Model): Promise<Map<string, "all" | "some">> {
  if (files.length === 0 || takesImages(model)) return new Map();
  const rows = await tx.$queryRaw<{ id: string; only: boolean }[]>`
    SELECT "attachmentId" AS id, bool_and("imageType" IS NOT NULL) AS only FROM "AttachmentPart"
    WHERE "attachmentId" = ANY(${files.map(({ id }) => id)}::uuid[]) GROUP BY 1 HAVING bool_or("imageType" IS NOT NULL)`;
  return new Map(rows.map(({ id, only }) => [id, only ? "all" : "some"]));
}
