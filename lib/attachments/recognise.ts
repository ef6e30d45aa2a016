import { fileTypeFromBuffer } from "file-type";
import { isImage, maxImageBytes, maxTextBytes, tooLarge } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import { readPdf } from "./pdf";

export type Content = { mediaType: string; text: string | null; warning?: string };

const utf8 = new TextDecoder("utf-8", { fatal: true });
/** Enough for any signature, and too little for an archive to be unpacked in search of one. */
const signatureBytes = 4100;

/** What a file is and what a model can read of it, by its content alone. An error names the file and the cause. */
export async function recognise(name: string, data: Buffer): Promise<Content> {
  if (data.subarray(0, 5).toString() === "%PDF-")
    return { mediaType: "application/pdf", ...(await readPdf(name, data)) };

  // Text comes first, because a line such as "BMW,320" begins with an image's signature.
  const text = decode(data);
  if (text !== undefined) {
    if (data.length > maxTextBytes) throw new ApiError(413, "too_large", tooLarge(name, "a text file", maxTextBytes));
    if (text.trim() === "") throw new ApiError(422, "empty_file", `“${name}” is empty.`);
    return { mediaType: "text/plain", text: text.replace(/\r\n?/g, "\n") };
  }

  const type = await fileTypeFromBuffer(data.subarray(0, signatureBytes)).catch(() => undefined);
  const mediaType = type?.mime === "image/apng" ? "image/png" : (type?.mime ?? "");
  if (isImage({ mediaType })) {
    if (data.length > maxImageBytes) throw new ApiError(413, "too_large", tooLarge(name, "an image", maxImageBytes));
    return { mediaType, text: null };
  }
  // Text in another encoding can match a signature too: the mark of UTF-16 also begins an MPEG audio frame.
  const cause =
    type && data.includes(0) && !["mp1", "xml", "reg"].includes(type.ext)
      ? `is a ${type.ext.toUpperCase()} file, which cannot be attached. Save it as a PDF, as text, or as PNG or JPEG.`
      : "is not text in UTF-8, nor an image or a PDF. If it is text, save it as UTF-8 (in Excel, “CSV UTF-8”).";
  throw new ApiError(415, "unsupported_file", `“${name}” ${cause}`);
}

function decode(data: Buffer): string | undefined {
  try {
    return data.includes(0) ? undefined : utf8.decode(data);
  } catch {
    return undefined;
  }
}
