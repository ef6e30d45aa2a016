import { z } from "zod";
import { tryParseJson } from "@/lib/json/parse";
import { clientFor, readText } from "@/lib/providers/client";
import { configuredWindow } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import { withTimeout } from "@/lib/timeout";

const runningSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.int().min(256).optional() })),
});
const shownSchema = z.object({ system: z.string().optional() });

/**
 * Adds what Ollama tells only outside the OpenAI dialect. It chooses a window by the machine's memory when it loads a
 * model, and cuts a longer prompt with no error. A model's own instructions give way to any that it is sent.
 */
export async function withOllamaFacts(model: Model, stopped: AbortSignal): Promise<Model> {
  const { provider, name } = model;
  if (!model.isOllama) return model;
  const { signal, release } = withTimeout(stopped, provider.idleTimeoutSeconds * 1000);

  async function ask(path: string, body?: object): Promise<unknown> {
    const address = provider.baseUrl.replace(/(\/v1)?(\?.*)?$/, `/api/${path}`);
    const response = await clientFor(provider)[body ? "post" : "get"](address, { body, signal }).asResponse();
    return tryParseJson(await readText(response.body, 4_000_000));
  }

  async function runningWindow(): Promise<number | undefined> {
    const { models } = runningSchema.parse(await ask("ps"));
    return models.find((loaded) => loaded.name === name || loaded.name === `${name}:latest`)?.context_length;
  }

  try {
    const { system } = shownSchema.parse(await ask("show", { model: name }).catch(() => ({})));
    // It tells the window only of a loaded model. The request would have loaded it anyway.
    const window =
      configuredWindow(model) ??
      (await runningWindow()) ??
      (await ask("generate", { model: name, stream: false }).then(runningWindow));
    return { ...model, ownInstructions: system, contextWindow: window ?? model.contextWindow };
  } catch {
    // The request itself will say what is wrong.
    return model;
  } finally {
    release();
  }
}
