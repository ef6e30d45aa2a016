import { megabyte } from "@/lib/protocol/attachment-limits";

/** docs/import-export.md states these. */
export const limits = {
  uploadBytes: 8192 * megabyte,
  zipEntries: 200_000,
  /** Zips inside the uploaded one, which is how ChatGPT's privacy portal delivers an export. */
  zipNesting: 1,
  chats: 100_000,
  /** One chat is held in memory whole. These two keep it inside a small heap. */
  chatCharacters: 16_000_000,
  chatValues: 1_000_000,
  /** LibreChat's tree takes two levels for each message. */
  jsonNesting: 10_000,
  importsPerProcess: 4,
};

/** Real exports pack about tenfold. A file made to fill the disk packs a thousandfold. */
export function unpackedLimit(uploadedBytes: number): number {
  return Math.min(Math.max(100 * uploadedBytes, 256 * megabyte), 2 * limits.uploadBytes);
}
