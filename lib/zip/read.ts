import type { FileHandle } from "node:fs/promises";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";

export type ZipEntry = { name: string; size: number; read: () => AsyncGenerator<Buffer> };

/** Reads only the directory. An entry can be read later and in any order, for as long as `file` is open. */
export async function* zipEntries(file: FileHandle): AsyncGenerator<ZipEntry> {
  const zip = await yauzl.fromFdPromise(file.fd, { autoClose: false, lazyEntries: true });
  for await (const entry of zip.eachEntry()) {
    yield { name: entry.fileName, size: entry.uncompressedSize, read: () => checked(zip, entry) };
  }
}

/** yauzl holds an entry to the size that it declares, but leaves its checksum to us. */
async function* checked(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new Error(`${entry.fileName} is protected by a password`);
  let sum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new Error(`${entry.fileName} does not match its checksum`);
}
