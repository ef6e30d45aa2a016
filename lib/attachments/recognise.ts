import { isUtf8 } from "node:buffer";
import { fork } from "node:child_process";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { once } from "@/lib/config/once";
import { maxTextBytes, megabyte, tooLarge } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import type { Job } from "./reader/main";
import type { Outcome, Reading } from "./reader/parts";
import { textReading } from "./reader/text";

const defaultLimits = { maxMs: 60_000, maxMemoryBytes: 768 * megabyte };
const maxWaiting = 20;
const statuses = { too_large: 413, unsupported_file: 415, unreadable_file: 422, empty_file: 422 };

/** One file at a time, so that uploads take at most one core from live answers. */
const queue = once("attachments.reader", () => pLimit(1));

/** What a file is and what a model can read of it. An error names the file and the cause. */
export async function recognise(
  name: string,
  data: Buffer,
  limits: Partial<typeof defaultLimits> = {},
): Promise<Reading> {
  const reading = isPlainText(name, data)
    ? readPlain(name, data)
    : await readApart({ name, data, ...defaultLimits, ...limits });
  if (reading.parts.some(({ text, imageType }) => imageType || text.trim() !== "")) return reading;
  throw new ApiError(422, "empty_file", [`“${name}” is empty.`, ...reading.notes].join(" "));
}

/** Text in UTF-8 needs no parser, and so no process. A PDF, an RTF file, an email and UTF-16 can all pass for it. */
function isPlainText(name: string, data: Buffer): boolean {
  const start = data.toString("latin1", 0, 1024);
  // Fixed-width exports leave a stray NUL. In UTF-16 every other byte is one, or a low byte that names the script.
  const isWide = data.includes(0) && [...start].filter((byte) => byte < "\t").length > start.length / 4;
  return isUtf8(data) && !isWide && !/^\s*(%PDF-|\{\\rtf|PK\p{Cc}{2})/u.test(start) && !/\.eml$/i.test(name);
}

function readPlain(name: string, data: Buffer): Reading {
  if (data.length > maxTextBytes) throw new ApiError(413, "too_large", tooLarge(name, "a text file", maxTextBytes));
  return textReading(name, new TextDecoder().decode(data));
}

async function readApart(job: Job): Promise<Reading> {
  if (queue().activeCount + queue().pendingCount >= maxWaiting) {
    throw new ApiError(503, "overloaded", "Too many files are being read. Try again.", 5);
  }
  const outcome = await queue()(runReader, job);
  if ("broken" in outcome) throw new Error(`The file reader could not run: ${outcome.broken}`);
  if (!("refusal" in outcome)) return outcome;
  const { code, message } = outcome.refusal;
  throw new ApiError(statuses[code], code, `“${job.name}” ${message}`);
}

function runReader(job: Job): Promise<Outcome> {
  // In a build, too, `import.meta.url` names this file's place in the package.
  const script = join(/* turbopackIgnore: true */ dirname(fileURLToPath(import.meta.url)), "../../dist/reader.js");
  // It parses what strangers wrote, so it gets none of our keys.
  const env = { NODE_ENV: "production" } as const;
  const reader = fork(script, { env, execArgv: [], serialization: "advanced", stdio: "ignore" });
  return new Promise((resolve, reject) => {
    reader.once("message", resolve).on("error", reject);
    const crashed = { refusal: { code: "unreadable_file", message: "is damaged, and cannot be read." } } as const;
    reader.once("close", (code) => resolve(code === null ? crashed : { broken: `it exited with ${code}` }));
    reader.send(job);
  });
}
