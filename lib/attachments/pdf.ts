import { spawn } from "node:child_process";
import { once as event } from "node:events";
import { dirname, join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { once } from "@/lib/config/once";
import { maxTextBytes, megabyte } from "@/lib/protocol/attachment-limits";
import { ApiError } from "@/lib/protocol/error";
import { cleanText } from "@/lib/protocol/text";

const defaultLimits = { maxMs: 30_000, maxMemoryBytes: 512 * megabyte, maxCharacters: maxTextBytes };
const maxWaiting = 20;

const causes = {
  damaged: "is damaged, and cannot be read as a PDF.",
  password: "is locked with a password. Attach a copy without one.",
  time: "takes too long to read. Attach fewer of its pages.",
  memory: "takes too much memory to read. Attach fewer of its pages.",
  length: "holds more text than any model takes. Attach fewer of its pages.",
};

type Reading = { pages: string[]; lostFont: boolean } | { failure: keyof typeof causes };

/** One PDF at a time, so that uploads take at most one core from live answers. */
const queue = once("attachments.pdfs", () => pLimit(1));

export async function readPdf(
  name: string,
  data: Buffer,
  limits: Partial<typeof defaultLimits> = {},
): Promise<{ text: string; warning?: string }> {
  const reading = await inTurn(() => runReader(data, { ...defaultLimits, ...limits }));
  if ("failure" in reading) throw new ApiError(422, "unreadable_file", `“${name}” ${causes[reading.failure]}`);

  const pages = reading.pages.map((page) => cleanText(page).trim());
  const blank = pages.filter((page) => page === "").length;
  const lostFont =
    reading.lostFont && `“${name}” has text in a font that cannot be read. Print it to a new PDF, and attach that.`;
  if (blank === pages.length) {
    const scan = `“${name}” has no text: it is probably a scan. Attach its pages as images, or run OCR on it first.`;
    throw new ApiError(422, "no_text", lostFont || scan);
  }
  const partScan =
    blank > 0 && `“${name}” has no text on ${blank} of ${pages.length} pages. The model reads only text.`;
  return {
    text: pages.map((page, index) => `[Page ${index + 1}]\n${page || "(This page has no text.)"}`).join("\n\n"),
    warning: lostFont || partScan || undefined,
  };
}

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  if (queue().activeCount + queue().pendingCount >= maxWaiting) {
    throw new ApiError(503, "overloaded", "Too many PDFs are being read. Try again.", 5);
  }
  return queue()(work);
}

async function runReader(data: Buffer, limits: typeof defaultLimits): Promise<Reading> {
  // In a build, too, `import.meta.url` names this file's place in the package.
  const script = join(/* turbopackIgnore: true */ dirname(fileURLToPath(import.meta.url)), "pdf-reader.mjs");
  const child = spawn(process.execPath, [script, JSON.stringify(limits)], {
    // It parses what strangers wrote, so it gets none of our keys.
    env: { NODE_ENV: "production" },
    stdio: ["pipe", "pipe", "ignore"],
  });
  // A reader that has given up closes its input, and says why on its output.
  child.stdin.on("error", () => {}).end(data);
  const [output] = await Promise.all([readText(child.stdout), event(child, "exit")]);
  return JSON.parse(output);
}
