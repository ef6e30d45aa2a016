import { z } from "zod";
import { type ProviderConfig, vendorOf } from "@/lib/config/providers";
import { isObject, tryParseJson } from "@/lib/json/parse";
import { advice } from "@/lib/protocol/advice";
import type { Diagnostics } from "@/lib/protocol/attempt";
import { cleanText } from "@/lib/protocol/text";
import { clientFor, readText } from "@/lib/providers/client";
import { describeFailure } from "@/lib/providers/problems";
import type { Model } from "@/lib/providers/types";

const timeoutMs = 10_000;
const maxListBytes = 16_000_000;

const size = z.int().min(256).optional().catch(undefined);
const words = z.string().trim().min(1).max(200).optional().catch(undefined);
const capability = z.object({ supported: z.boolean() }).optional();
const names = z.array(z.string()).optional().catch(undefined);
const entrySchema = z.object({
  id: z.string().min(1).max(200),
  type: words,
  owned_by: words,
  display_name: words,
  name: words,
  shutdown_date: words,
  lifecycle: words,
  context_length: size,
  context_window: size,
  max_context_length: size,
  max_model_len: size,
  max_input_tokens: size,
  meta: z.object({ n_ctx: size }).optional().catch(undefined),
  // Anthropic's.
  max_tokens: size,
  capabilities: z
    .object({
      effort: capability,
      image_input: capability,
      thinking: z.object({ types: z.object({ adaptive: capability }) }).optional(),
    })
    .optional()
    .catch(undefined),
  // OpenRouter's.
  supported_parameters: names,
  architecture: z.object({ input_modalities: names }).optional().catch(undefined),
});

const notForChat =
  /embed|rerank|whisper|(?<![a-z])tts(?![a-z])|dall-e|moderation|transcribe|realtime|gpt-image|gpt-audio|imagen|^sora|^davinci|^babbage/i;
/** As Together lists them. Anthropic calls every entry a "model". */
const otherTypes = /^(image|audio|video|embedding|embeddings|rerank|moderation|transcribe)$/;

export type Listed = Pick<Model, "name"> & Partial<Model>;
export type Discovery = { models: Listed[]; failure?: string };

/** Asks a provider for its chat models. A failure is a sentence for the person. */
export async function discoverModels(provider: ProviderConfig): Promise<Discovery> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const path = provider.api === "anthropic" ? "/models?limit=1000" : "/models";
    const { body } = await clientFor(provider).get(path, { signal }).asResponse();
    const json = tryParseJson(await readText(body, maxListBytes));
    // With no model pulled, Ollama's list is null.
    const entries = isObject(json) ? (json.data === null ? [] : json.data) : json;
    if (!Array.isArray(entries)) return failed({ problem: signal.aborted ? "unreachable" : "wrong_base_url" });
    const models = entries.flatMap(listed);
    if (models.length === 0) return { models, failure: "The provider lists no chat model: load one, or set models." };
    return { models: vendorOf(provider) === "openai" ? models.sort(flagshipFirst) : models };
  } catch (error) {
    return failed(describeFailure(error));
  }
}

function listed(json: unknown): Listed[] {
  const entry = entrySchema.safeParse(json).data;
  if (!entry || notForChat.test(entry.id) || otherTypes.test(entry.type ?? "")) return [];
  if (Date.parse(entry.shutdown_date ?? "") < Date.now() || entry.lifecycle === "retired") return [];
  const { name, capabilities, supported_parameters: parameters } = entry;
  // OpenRouter's `name` is for people. Mistral's is another id.
  const label = entry.display_name ?? (name?.includes(" ") ? name : undefined);
  const windows = [entry.context_length, entry.context_window, entry.max_context_length, entry.max_model_len];
  const images = capabilities?.image_input?.supported ?? entry.architecture?.input_modalities?.includes("image");
  return [
    {
      name: cleanText(entry.id),
      label: label && cleanText(label),
      contextWindow: entry.meta?.n_ctx ?? entry.max_input_tokens ?? windows.find(Boolean),
      longestAnswer: entry.max_tokens,
      tools: unlessRefused(parameters?.includes("tools")),
      images: unlessRefused(images),
      reasoning: capabilities?.effort?.supported ?? parameters?.includes("reasoning"),
      summaries: capabilities?.thinking?.types.adaptive?.supported,
      // Ollama lists its own models as the "library"'s.
      isOllama: entry.owned_by === "library",
    },
  ];
}

/** A list's "no" is final. Its "yes" stays open, since a gateway may pass the request to a server that refuses it. */
function unlessRefused(takes: boolean | undefined): false | undefined {
  return takes === false ? false : undefined;
}

/** The first model is the default, and OpenAI lists its own in no useful order. */
function flagshipFirst(a: Listed, b: Listed): number {
  const general = /^gpt-(\d+(?:\.\d+)?)(?:-(?!mini|nano|pro|codex)[a-z]+)?$/;
  const version = ({ name }: Listed): number => Number(general.exec(name)?.[1] ?? 0);
  return version(b) - version(a) || a.name.localeCompare(b.name);
}

function failed({ problem = "unavailable" }: Diagnostics): Discovery {
  return { models: [], failure: advice[problem === "unknown_model" ? "wrong_base_url" : problem] };
}
