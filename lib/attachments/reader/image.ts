import sharp from "sharp";
import { maxImageBytes, scaledSide } from "@/lib/protocol/attachment-limits";
import { leftOut, plural, type Reading } from "./parts";

/** In pixels. Providers refuse a larger image. */
const maxSide = 8000;

/** Every server takes an upright PNG or JPEG. Any other image becomes one, without its camera's data. */
export async function readImage(data: Buffer): Promise<Reading> {
  const { format, width, height, exif, space, pages = 1 } = await sharp(data).metadata();
  const mediaType = `image/${format === "heif" ? "avif" : format}`;
  const tooLarge = data.length > maxImageBytes || Math.max(width, height) > maxSide;
  const isPlain = (format === "png" || format === "jpeg") && !exif && space !== "cmyk";
  const part = { place: "the image", text: "" };
  if (isPlain && !tooLarge) {
    // Only decoding it shows whether it is whole.
    await sharp(data).resize(1, 1).toBuffer();
    return { mediaType, parts: [{ ...part, imageType: mediaType }], notes: [] };
  }

  const image = await sharp(data)
    .autoOrient()
    .resize(scaledSide, scaledSide, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .jpeg({ quality: 88 })
    .toBuffer();
  const notes = leftOut([
    pages > 1 && `all but the first of its ${plural(pages, format === "tiff" ? "page" : "frame")}`,
  ]);
  return { mediaType, parts: [{ ...part, imageType: "image/jpeg", image }], notes };
}
