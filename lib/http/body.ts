import type { z } from "zod";
import { parseJson } from "@/lib/json/parse";
import { ApiError } from "@/lib/protocol/error";
import { cleanJson, truncate } from "@/lib/protocol/text";

const maxJsonBytes = 2 * 1024 * 1024;
const maxJsonValues = 100_000;

/** The body's chunks. It refuses a body past `maxBytes` without reading the rest. */
export async function* bodyChunks(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = (): ApiError =>
    new ApiError(413, "too_large", `The request is larger than the limit of ${maxBytes / 1024 / 1024} MB.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  let bytes = 0;
  try {
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      bytes += chunk.byteLength;
      if (bytes > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw new ApiError(400, "body_cut", "The connection broke before the whole request had arrived.");
  }
  if (bytes > maxBytes) throw tooLarge();
}

export async function readBytes(request: Request, maxBytes: number = maxJsonBytes): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyChunks(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** No body at all is read as `{}`, so that a call with only optional fields needs none. */
export async function readJson(request: Request, maxBytes?: number): Promise<unknown> {
  const bytes = await readBytes(request, maxBytes);
  try {
    return parseJson(utf8.decode(bytes).trim() || "{}", maxJsonValues);
  } catch (error) {
    throw new ApiError(400, "invalid_json", `The body is not JSON in UTF-8. ${(error as Error).message}`);
  }
}

export function validate<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(cleanJson(input));
  if (result.success) return result.data;
  const { issues } = result.error;
  const causes = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message));
  const userMessage = truncate([...new Set(issues.slice(0, 5).map(inPlainWords))].join(" "), 2000);
  const field = issues[0] && truncate(fieldOf(issues[0]), 200);
  throw Object.assign(new ApiError(400, "invalid_request", truncate(causes.join("; "), 2000)), { userMessage, field });
}

function fieldOf(issue: z.core.$ZodIssue): string {
  return [...issue.path, ...(issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])].join(".");
}

/** Our own messages are whole sentences already. zod's are for programmers. */
function inPlainWords(issue: z.core.$ZodIssue): string {
  if (issue.message.endsWith(".")) return issue.message;
  const field = `“${String(issue.path.findLast((key) => typeof key === "string") ?? "this")}”`;
  if (issue.code !== "too_big" && issue.code !== "too_small") return `Check what you gave for ${field}.`;
  const bound = issue.code === "too_big" ? `at most ${issue.maximum}` : `at least ${issue.minimum}`;
  const unit = { string: " characters", array: " entries" }[String(issue.origin)] ?? "";
  return `For ${field}, give ${bound}${unit}.`;
}
