import { fileTypeFromBuffer } from "file-type";
import { maxTextBytes, megabyte } from "@/lib/protocol/attachment-limits";
import { type Outcome, type Reading, Unreadable } from "./parts";

/** Enough for any signature, and too little for an archive to be unpacked in search of one. */
const signatureBytes = 4100;
/** Zip, the compound files of Office 97, and RTF. */
const officeSignatures = ["PK\x03\x04", "\xD0\xCF\x11\xE0", "{\\rtf"];

export async function readFile(name: string, data: Buffer): Promise<Outcome> {
  try {
    const reading = await readByKind(name, data);
    if (reading.parts.reduce((sum, { text }) => sum + text.length, 0) <= maxTextBytes) return reading;
    throw new Unreadable(
      `holds more than ${maxTextBytes / megabyte} MB of text. Attach it in smaller parts.`,
      "too_large",
    );
  } catch (error) {
    if (error instanceof Unreadable) return { refusal: { code: error.code, message: error.message } };
    const { code, message } = error as NodeJS.ErrnoException;
    if (/MODULE_NOT_FOUND|ERR_DLOPEN/.test(code ?? "")) return { broken: message };
    return { refusal: { code: "unreadable_file", message: causeOf(`${code} ${message}`) } };
  }
}

/** Each library has its own words for these. */
function causeOf(error: string): string {
  if (/password|encrypt/i.test(error)) return "is locked with a password. Attach a copy without one.";
  if (/resourceLimit|pixel limit/.test(error)) return "is too large inside to be read. Attach it in smaller parts.";
  return "is damaged or cut short, and cannot be read.";
}

/** By content, but for an email, which looks like any other text. Each format's library is loaded only for it. */
async function readByKind(name: string, data: Buffer): Promise<Reading> {
  const start = data.toString("latin1", 0, 1024);
  if (/^\s*%PDF-/.test(start)) return (await import("./pdf")).readPdf(data);
  if (officeSignatures.some((signature) => start.startsWith(signature)))
    return (await import("./office")).readOffice(data);
  if (/\.eml$/i.test(name)) return (await import("./email")).readEmail(data);

  // Text can match a signature: "BMW;320" begins as a bitmap does, and the mark of UTF-16 as an MPEG audio frame.
  const type = data.includes(0) ? await fileTypeFromBuffer(data.subarray(0, signatureBytes)) : undefined;
  if (!type || ["mp1", "xml", "reg"].includes(type.ext))
    return (await import("./legacy-text")).readLegacyText(name, data);
  if (["png", "apng", "jpg", "webp", "gif", "tif", "avif"].includes(type.ext))
    return (await import("./image")).readImage(data);
  const advice = type.mime.startsWith("image/") ? "Save it as PNG or JPEG." : "Save it as a PDF or as text.";
  throw new Unreadable(`is a ${type.ext.toUpperCase()} file, which cannot be attached. ${advice}`, "unsupported_file");
}
