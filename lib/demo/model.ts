import { randomUUID } from "node:crypto";
import { setImmediate as nextTick, setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import type { Model, RoundRequest, Transport, WireResponse } from "@/lib/providers/types";
import { createWriter } from "@/lib/wire";
import { deltasOf } from "./answers";
import { streamOf, withFault } from "./faults";
import { scriptFor } from "./script";

export const demoModel: Model = {
  id: "demo/assistant",
  name: "assistant",
  // The address is never dialled. The short timeout lets a person watch a stall end.
  provider: { id: "demo", api: "responses", baseUrl: "http://demo.invalid/v1", idleTimeoutSeconds: 5 },
  contextWindow: 128_000,
  simulated: true,
  transport: demoTransport,
};

/** Takes the network's place for one round. Its bytes go through the same SDK, framing and dialect as any other's. */
export function demoTransport(request: RoundRequest): Transport {
  const { text, reasoning = "", call, fault } = scriptFor(request);
  const delayMs = config().settings.HOLDFAST_DEMO_DELAY_MS;

  async function* frames(closed: AbortSignal): AsyncGenerator<string> {
    const writer = createWriter("responses", `resp_${randomUUID().replaceAll("-", "")}`);
    const steps = [
      writer.start(),
      ...deltasOf(reasoning).map(writer.reasoning),
      ...deltasOf(text).map(writer.text),
      ...(call ? writer.call(`call_${randomUUID().slice(-12)}`, call.name, JSON.stringify(call.arguments)) : []).map(
        (frame) => [frame],
      ),
      writer.end("completed"),
    ];
    for (const step of steps) {
      yield* step;
      await (delayMs > 0 ? sleep(delayMs, undefined, { signal: closed }) : nextTick());
    }
  }

  const headers = new Headers({ "content-type": "text/event-stream" });
  const answer = async (): Promise<WireResponse> => ({ status: 200, headers, body: streamOf(frames) });
  if (!fault) return answer;
  const intercept = withFault(fault);
  return () => intercept(answer);
}
