import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Api } from "@/lib/config/providers";
import { tryParseJson } from "@/lib/json/parse";
import type { WireResponse } from "@/lib/providers/types";
import { streamOf, withFault } from "../faults";
import { scenarios } from "../scenarios";
import { type Answer, answerTo } from "./answer";
import { type Report, reportOn } from "./report";

type Options = { port: number; delayMs: number; onRequest: (report: Report & { api: Api; model: string }) => void };

const dialects: Record<string, Api> = {
  "/v1/responses": "responses",
  "/v1/chat/completions": "chat",
  "/v1/messages": "anthropic",
};

const maxBodyBytes = 32 * 1024 * 1024;
const bodySchema = z.looseObject({ model: z.string(), stream: z.boolean().nullish() });

/** Serves the catalogue as a provider would, on loopback. A model's name is a scenario's id. */
export async function serveFaults({ port, delayMs, onRequest }: Options): Promise<Server> {
  /** The dialects whose last request was told to wait. Their next one is let through. */
  const waiting = new Set<Api>();

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // It holds nothing, so any page may call it.
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", request.headers["access-control-request-headers"] ?? "*");
    if (request.method === "OPTIONS") return void response.writeHead(204).end();
    const path = request.url?.split("?")[0] ?? "";
    if (path === "/v1/models") return sendJson(response, 200, modelList);
    const api = dialects[path];
    if (!api)
      return refuse(response, 404, `There is no such route. Use /v1/models, ${Object.keys(dialects).join(", ")}.`);
    if (Number(request.headers["content-length"]) > maxBodyBytes) return refuse(response, 413, "The limit is 32 MB.");
    const { data: body } = bodySchema.safeParse(tryParseJson(await readText(request)));
    if (!body) return refuse(response, 400, "The body must be a JSON object with a model.");
    const scenario = scenarios.find(({ id }) => id === body.model);
    if (!scenario)
      return refuse(response, 404, `The model must be one of: ${scenarios.map(({ id }) => id).join(", ")}.`);

    const answer = answerTo(body, body.stream ? scenario : { ...scenario, fault: undefined }, api);
    const tell = (report: Report): void => onRequest({ ...report, api, model: scenario.id });
    if (!body.stream) {
      tell({ did: "Nothing: faults strike only a request with stream: true.", show: "The whole answer." });
      return sendJson(response, 200, answer.whole);
    }
    if (answer.fault?.kind === "rate_limit") {
      if (waiting.delete(api)) answer.fault = undefined;
      else waiting.add(api);
    }
    await stream(response, answer, delayMs, (struck, sent) => tell(reportOn(answer, struck, sent, api)));
  }

  const server = createServer({ noDelay: true }, (request, response) =>
    handle(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

async function stream(
  response: ServerResponse,
  { steps, fault, announced }: Answer,
  delayMs: number,
  onSent: (struck: boolean, sent: Buffer[]) => void,
): Promise<void> {
  async function* frames(): AsyncGenerator<string> {
    for (const step of steps) {
      yield* step;
      if (delayMs > 0) await sleep(delayMs);
    }
  }
  const headers = new Headers({ "content-type": "text/event-stream" });
  const whole = async (): Promise<WireResponse> => ({ status: 200, headers, body: streamOf(frames) });
  const sent: Buffer[] = [];
  let struck = announced;
  // A stall has no end to wait for.
  const stalls = fault?.kind === "stall";
  const onStrike = async (): Promise<void> => {
    struck = true;
    if (stalls) setImmediate(onSent, struck, sent);
  };

  try {
    const { status, headers, body } = await (fault && !announced ? withFault(fault, onStrike)(whole) : whole());
    response.on("close", () => body.destroy());
    response.writeHead(status, { "content-type": "application/json", ...Object.fromEntries(headers) });
    for await (const chunk of body) {
      sent.push(chunk);
      // Each leaves before the next is made, so that a reset does not take earlier ones with it.
      await new Promise((resolve) => response.write(chunk, resolve));
    }
    response.end();
  } catch {
    response.destroy();
  }
  // A caller that hung up first has had no fault.
  if (!stalls && (response.writableEnded || (struck && !announced))) onSent(struck, sent);
}

const modelList = {
  object: "list",
  data: scenarios.map(({ id, title }) => ({
    id,
    object: "model",
    created: 0,
    owned_by: "simulated",
    display_name: title,
  })),
};

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function refuse(response: ServerResponse, status: number, message: string): void {
  sendJson(response, status, { error: { type: "invalid_request_error", message } });
}
