import { type PassThrough, Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { ZipFile } from "yazl";

export type NewEntry = { name: string; content: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array> };

/** Asks for each entry only once the one before has been packed, and at the pace of whoever reads the result. */
export function writeZip(entries: AsyncIterable<NewEntry>): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const abandoned = new AbortController();
  output.once("close", () => abandoned.abort());
  // A zip's directory comes last, so one that fails here can never be taken for whole.
  const fail = (error: Error): void => void output.destroy(error);

  async function fill(): Promise<void> {
    for await (const { name, content } of entries) {
      const input = Readable.from(content, { objectMode: false, signal: abandoned.signal });
      zip.addReadStream(input, name, { mode: 0o100600 });
      await finished(input);
    }
    zip.end();
  }
  zip.on("error", fail);
  fill().catch(fail);
  return output;
}
