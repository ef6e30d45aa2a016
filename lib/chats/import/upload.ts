import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { attachmentsFolder, settingsFile } from "@/lib/chats/export/document";
import { megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError, isApiError } from "@/lib/protocol/error";
import { type ZipEntry, zipEntries } from "@/lib/zip/read";
import { innerZipsLimit, limits } from "./limits";

const chatFile = /(^|\/)conversations(-\d+)?\.json$/i;
const innerZip = /(^|\/)conversations[^/]*\.zip$/i;

/** An uploaded file, kept on disk because a zip is read from its end. Of a zip, only what holds chats is ever read. */
export class Upload {
  readonly chatFiles: ZipEntry[] = [];
  /** Of a Holdfast archive. The attached files are by their ids. */
  readonly attachments = new Map<string, ZipEntry>();
  settings?: ZipEntry;
  #handles: FileHandle[] = [];
  #entries = 0;
  #unpacked = 0;
  #innerZips = 0;
  #innerZipsLimit = 0;

  async receive(body: AsyncIterable<Uint8Array>): Promise<void> {
    const file = await this.#spool(body);
    const { size } = await file.stat();
    const { buffer: start } = await file.read(Buffer.alloc(2), 0, 2, 0);
    if (start.toString("latin1") !== "PK") {
      const read = async function* (): AsyncGenerator<Buffer> {
        yield* file.createReadStream({ start: 0, autoClose: false });
      };
      this.chatFiles.push({ name: "The file", size, read });
      return;
    }
    this.#innerZipsLimit = innerZipsLimit(size);
    await this.#list(file, 0).catch((error: Error) => {
      throw isApiError(error) ? error : new ApiError(400, "invalid_zip", `The zip is damaged or cut: ${error.message}`);
    });
    if (this.chatFiles.length === 0) throw new ApiError(400, "unknown_format", "The zip has no conversations.json.");
  }

  async close(): Promise<void> {
    await Promise.all(this.#handles.map((handle) => handle.close()));
  }

  async #list(file: FileHandle, nesting: number): Promise<void> {
    for await (const entry of zipEntries(file)) {
      if (++this.#entries > limits.zipEntries) throw tooLarge(`holds more than ${limits.zipEntries} files`);
      if (entry.name.includes("__MACOSX/")) continue;
      if (chatFile.test(entry.name)) this.chatFiles.push(this.#counted(entry));
      if (basename(entry.name) === settingsFile) this.settings = this.#counted(entry);
      if (entry.name.includes(attachmentsFolder)) this.attachments.set(basename(entry.name), this.#counted(entry));
      if (!innerZip.test(entry.name)) continue;
      if (nesting >= limits.zipNesting) throw tooLarge("has zips nested more than one level deep");
      this.#innerZips += entry.size;
      if (this.#innerZips > this.#innerZipsLimit) throw unpacksPast(this.#innerZipsLimit);
      await this.#list(await this.#spool(this.#counted(entry).read()), nesting + 1);
    }
  }

  /** By the size that the entry declares, so before any of it is unpacked. */
  #counted(entry: ZipEntry): ZipEntry {
    this.#unpacked += entry.size;
    if (this.#unpacked > limits.unpackedBytes) throw unpacksPast(limits.unpackedBytes);
    return entry;
  }

  async #spool(chunks: AsyncIterable<Uint8Array>): Promise<FileHandle> {
    const path = join(tmpdir(), `holdfast-import-${randomUUID()}`);
    const file = await open(path, "wx+", 0o600);
    this.#handles.push(file);
    // Without a name, the file goes with its handle: not even a crash leaves somebody's chats on the disk.
    await unlink(path);
    try {
      for await (const chunk of chunks) await file.appendFile(chunk);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      throw new ApiError(507, "disk_full", "The server's temporary folder has no room for this file.");
    }
    return file;
  }
}

function unpacksPast(limit: number): ApiError {
  return tooLarge(`unpacks to more than ${Math.round(limit / megabyte)} MB`);
}

function tooLarge(what: string): ApiError {
  return new ApiError(413, "too_large", `The zip ${what}. Unpack it, and import each conversations.json by itself.`);
}
