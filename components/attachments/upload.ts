import { errorOf } from "@/lib/client";
import type { Attachment } from "@/lib/protocol/attachment";
import { isImage, maxFileBytes, maxImageBytes, scaledSide, tooLarge } from "@/lib/protocol/attachment-limits";

/** Every error that it throws names the file. */
export async function upload(file: File, signal: AbortSignal): Promise<Attachment> {
  const body = isImage({ mediaType: file.type }) && file.size > maxImageBytes ? await scaledDown(file) : file;
  if (body.size > maxFileBytes) throw new Error(tooLarge(file.name, "a file", maxFileBytes));
  const url = `/api/attachments?name=${encodeURIComponent(body.name)}`;
  const response = await fetch(url, { method: "POST", body, signal }).catch(() => {
    throw new Error(`“${file.name}” could not be uploaded. Check that it is a file, and your connection.`);
  });
  if (response.ok) return response.json();
  const { message } = await errorOf(response);
  throw new Error(message.startsWith("“") ? message : `“${file.name}” was not attached. ${message}`);
}

/** Saves uploading the whole of a phone's photo. What the browser cannot decode is left to the server. */
async function scaledDown(file: File): Promise<File> {
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) return file;
  try {
    const side = Math.max(image.width, image.height);
    const scaled = (length: number): number => Math.ceil(length * Math.min(1, scaledSide / side));
    const canvas = new OffscreenCanvas(scaled(image.width), scaled(image.height));
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    // JPEG would make what is transparent black.
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
    return new File([jpeg], file.name.replace(/\.(png|webp|gif|avif)$/i, ".jpg"));
  } finally {
    image.close();
  }
}
