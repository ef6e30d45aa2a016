import { getHeapStatistics } from "node:v8";
import { megabyte } from "@/lib/protocol/attachment-limits";

const heap = getHeapStatistics().heap_size_limit;

/** docs/import-export.md states these. */
export const limits = {
  uploadBytes: 8192 * megabyte,
  unpackedBytes: 16_384 * megabyte,
  zipEntries: 200_000,
  /** Zips inside the uploaded one, which is how ChatGPT's privacy portal delivers an export. */
  zipNesting: 1,
  chats: 100_000,
  /** Nothing limits how a chat grows here, so only memory limits one that comes back. It is held whole. */
  chatCharacters: Math.max(16e6, Math.floor(heap / 32)),
  chatValues: Math.max(1e6, Math.floor(heap / 2048)),
  /** One message is checked, and one text is decoded, without a pause. */
  messageValues: 100_000,
  textBytes: 32 * megabyte,
  /** LibreChat's tree takes two levels for each message. */
  jsonNesting: 10_000,
  importsPerProcess: 4,
};

/** Only a zip inside the zip is unpacked to disk. A real one hardly packs; one made to fill the disk, a thousandfold. */
export function innerZipsLimit(uploadedBytes: number): number {
  return Math.max(100 * uploadedBytes, 256 * megabyte);
}
