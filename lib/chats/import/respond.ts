import { setTimeout as sleep } from "node:timers/promises";
import { errorResponse } from "@/lib/http/route";
import type { Importer } from "./importer";
import type { ImportLine, ImportResult } from "./schemas";

const lines = "application/x-ndjson";
/** Less than the minute of silence after which proxies, and our own server, give a request up. */
const silenceMs = 25_000;
const progressMs = 250;

/** Runs the import, which goes on to its end whether or not the caller stays. */
export async function respondWithImport(request: Request, importer: Importer): Promise<ImportResult | Response> {
  const running = importer.run();
  if (request.headers.get("accept")?.includes(lines)) {
    const line = (value: ImportLine): string => `${JSON.stringify(value)}\n`;
    const last = running.then(
      (result) => ({ result }),
      (error) => errorResponse(error).json(),
    );
    return drip(lines, () => line({ progress: importer.progress }), progressMs, last.then(line));
  }
  const soon = await Promise.race([running, sleep(silenceMs, null, { ref: false })]);
  // JSON may begin with any number of spaces. A failure after the first can only break the connection.
  return soon ?? drip("application/json", () => " ", silenceMs, running.then(JSON.stringify));
}

/** Sends `filler` at once and then every so often, until `last` is there. */
function drip(type: string, filler: () => string, everyMs: number, last: Promise<string>): Response {
  let timer: NodeJS.Timeout | undefined;
  const body = new ReadableStream<Uint8Array>({
    async start(controller): Promise<void> {
      const send = (text: string): void => controller.enqueue(Buffer.from(text));
      send(filler());
      timer = setInterval(() => send(filler()), everyMs);
      send(await last.finally(() => clearInterval(timer)));
      controller.close();
    },
    cancel: (): void => clearInterval(timer),
  });
  const headers = { "Content-Type": type, "Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no" };
  return new Response(body, { headers });
}
