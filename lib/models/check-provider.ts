import type { ProviderConfig } from "@/lib/config/providers";
import { advice } from "@/lib/protocol/advice";
import { streamRound } from "@/lib/providers/round";
import type { RoundResult } from "@/lib/providers/types";
import { describeModel } from "./describe";
import { discoverModels } from "./discovery";

export type Finding = { ok: boolean; message: string };

/** The smallest limit that the Responses API accepts. */
const maxOutputTokens = 16;
const timeoutSeconds = 60;

/** Asks the provider's first model for a few tokens, and says what is wrong and how to fix it. */
export async function checkProvider(configured: ProviderConfig): Promise<Finding> {
  const listing = configured.models?.length ? undefined : await discoverModels(configured);
  const name = configured.models?.[0] ?? listing?.models[0]?.name;
  if (!name) return { ok: false, message: `Its models could not be listed. ${listing?.failure}` };

  const idleTimeoutSeconds = Math.min(configured.idleTimeoutSeconds, timeoutSeconds);
  const provider = { ...configured, idleTimeoutSeconds };
  const described = describeModel(provider, name);
  // Anthropic refuses a thinking budget above the limit.
  const model = { ...described, maxOutputTokens, extraBody: { ...described.extraBody, thinking: undefined } };
  const result = await streamRound(
    { model, messages: [{ role: "user", text: "Say OK." }], tools: [] },
    { signal: AbortSignal.timeout(2 * timeoutSeconds * 1000), onDelta: () => {} },
  );
  const ok = result.ending.kind === "completed" || result.ending.kind === "incomplete";
  return { ok, message: ok ? `${name} answered.` : `${name}: ${explain(result, provider)}` };
}

function explain({ ending, diagnostics }: RoundResult, provider: ProviderConfig): string {
  const { problem, httpStatus, message, terminalType, retryAfterMs } = diagnostics;
  const reason = "reason" in ending ? ending.reason : "";
  const sentences = [
    problem ? advice[problem] : `The answer broke (${reason}).`,
    reason === "idle_timeout" && `The model made no progress for ${provider.idleTimeoutSeconds} seconds.`,
    reason === "no_terminal" &&
      (terminalType === "[DONE]"
        ? "The server sends no finish reason. If it never does, set trustDone: true."
        : `Check that the server speaks the ${provider.api} dialect.`),
    problem === "bad_key" && !provider.apiKey && "No key is set for it: name the key's variable in apiKeyEnv.",
    problem === "wrong_base_url" && `It must serve the ${provider.api} dialect at ${provider.baseUrl}.`,
    retryAfterMs && `It asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s.`,
    (httpStatus || message) && `(${[httpStatus && `HTTP ${httpStatus}`, message].filter(Boolean).join(": ")})`,
  ];
  return sentences.filter(Boolean).join(" ");
}
