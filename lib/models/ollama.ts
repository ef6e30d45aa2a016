import { z } from "zod";
import { tryParseJson } from "@/lib/json/parse";
import { clientFor, readText } from "@/lib/providers/client";
import { configuredWindow } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { withTimeout } from "@/lib/timeout";
import { isOllama } from "./catalog";

const runningSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.int().min(256).optional() })),
});

/**
 * Ollama chooses a window by the machine's memory when it loads a model, and cuts a longer prompt with no error.
 * It tells the window only of a loaded model, so one that is not is loaded first, as the request would have it anyway.
 */
export async function withRunningWindow(model: Model, stopped: AbortSignal): Promise<Model> {
  const { provider, name } = model;
  if (model.simulated || configuredWindow(model) || !(await isOllama(provider))) return model;
  const client = clientFor(provider);
  const address = (path: string): string => provider.baseUrl.replace(/(\/v1)?(\?.*)?$/, `/api/${path}`);
  const { signal, release } = withTimeout(stopped, provider.idleTimeoutSeconds * 1000);

  async function running(): Promise<number | undefined> {
    const { body } = await client.get(address("ps"), { signal }).asResponse();
    const { models } = runningSchema.parse(tryParseJson(await readText(body, 1_000_000)));
    return models.find((loaded) => loaded.name === name || loaded.name === `${name}:latest`)?.context_length;
  }
  const load = (): Promise<unknown> =>
    client.post(address("generate"), { body: { model: name, stream: false }, signal });

  try {
    return { ...model, contextWindow: (await running()) ?? (await load().then(running)) ?? model.contextWindow };
  } catch {
    // The request itself will say what is wrong.
    return model;
  } finally {
    release();
  }
}
