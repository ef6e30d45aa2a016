import { db } from "@/lib/db/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage, megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import { takesImages } from "@/lib/providers/capabilities";
import { inputBudget } from "@/lib/providers/context-window";
import type { Message, Model } from "@/lib/providers/types";

/** What one request may hold. Anthropic takes 32 MB of base64, and only small images past the twentieth. */
const maxImages = 20;
const maxImagesBytes = 20 * megabyte;

/** Refuses, by name, an image that the model would not see. */
export function checkImages(files: Attachment[], model: Model): void {
  const shown = imagesToShow(files, model);
  const image = files.findLast((file) => isImage(file) && !shown.includes(file));
  if (!image) return;
  const cause = takesImages(model)
    ? `takes this message's images past ${maxImagesBytes / megabyte} MB. Send it in another message.`
    : `is an image, and ${model.name} takes none. Remove it, or pick another model.`;
  throw new ApiError(422, "unsuited_to_model", `“${image.name}” ${cause}`);
}

/** Refuses, by name, the longest of files that do not fit the window beside `otherTokens`. */
export function checkLength(files: Attachment[], model: Model, otherTokens = 0): void {
  const [longest] = files.toSorted((a, b) => b.tokens - a.tokens);
  const needed = tokensOf(files, model);
  const room = Math.max(0, inputBudget(model) - otherTokens);
  if (!longest || needed <= room) return;
  const subject = files.length > 1 ? "with the other files it needs" : "it needs";
  const sizes = `${subject} about ${needed.toLocaleString("en")} tokens, and there is room for ${room.toLocaleString("en")}`;
  const message = `“${longest.name}” is too long for ${model.name}: ${sizes}. Shorten it, or pick another model.`;
  throw new ApiError(422, "unsuited_to_model", message);
}

export function tokensOf(files: Attachment[], model: Model): number {
  return files.reduce((sum, file) => sum + (isImage(file) && !takesImages(model) ? 0 : file.tokens), 0);
}

/** The newest of these images that one request can carry to the model. */
export function imagesToShow(files: Attachment[], model: Model): Attachment[] {
  let room = maxImagesBytes;
  const newestFirst = takesImages(model) ? files.filter(isImage).reverse().slice(0, maxImages) : [];
  return newestFirst.filter(({ size }) => {
    room -= size;
    return room >= 0;
  });
}

/** Reads the content of `wanted`, and gives a function that writes a message with it. Other files are only named. */
export async function loadFiles(wanted: Attachment[]): Promise<(text: string, files: Attachment[]) => Message> {
  const among = (files: Attachment[]): { id: { in: string[] } } => ({ id: { in: files.map(({ id }) => id) } });
  const [pictures, documents] = [wanted.filter(isImage), wanted.filter((file) => !isImage(file))];
  const [images, texts] = await Promise.all([
    pictures.length > 0
      ? db().attachment.findMany({ where: among(pictures), select: { id: true, mediaType: true, data: true } })
      : [],
    documents.length > 0 ? db().attachment.findMany({ where: among(documents), select: { id: true, text: true } }) : [],
  ]);
  const imageById = new Map(images.map(({ id, ...image }) => [id, image]));
  const textById = new Map(texts.map(({ id, text }) => [id, text]));

  return (text, files) => {
    const parts = files.map(({ id, name }) => {
      const content = textById.get(id);
      if (content) return quoted(name, content);
      return `[Attached${imageById.has(id) ? " image" : ", but left out of what you are shown"}: ${JSON.stringify(name)}]`;
    });
    return {
      role: "user",
      text: [...parts, text].filter(Boolean).join("\n\n"),
      images: files.flatMap(({ id }) => imageById.get(id) ?? []),
    };
  };
}

export function quoted(name: string, text: string): string {
  return `<file name=${JSON.stringify(name)}>\n${text.trimEnd()}\n</file>`;
}
