import { admit } from "@/lib/attempts/admission";
import { modelOf } from "@/lib/attempts/commands";
import { db } from "@/lib/db/client";
import type { Ended, Feature } from "@/lib/features";
import { truncate } from "@/lib/protocol/text";
import { estimateTokens } from "@/lib/providers/context-window";
import { streamRound } from "@/lib/providers/round";
import type { Model } from "@/lib/providers/types";
import { deniedTo } from "@/lib/team/access";
import { logger } from "@/lib/telemetry/logger";
import { addUsage } from "@/lib/usage/records";

export const feature: Feature = { afterEnding: generateTitle };

const system =
  "Write a title of at most six words for the conversation below, in its language. Answer with the title alone.";
const maxWaitMs = 30_000;
const maxLength = 80;

/** Asks the model that has just answered for a title, once. Whatever goes wrong, the title stays as it is. */
async function generateTitle({ attempt, conversation }: Ended): Promise<void> {
  const { id, userId, origin, titlePending } = conversation;
  if (!titlePending || attempt.status !== "completed") return;
  let title: string | undefined;
  try {
    const model = await modelOf(attempt);
    if (!model.simulated) {
      await admit(db(), { userId, origin, model }, await deniedTo(userId));
      const turn = await db().turn.findUniqueOrThrow({ where: { id: attempt.turnId }, select: { text: true } });
      title = await ask(
        userId,
        model,
        `User: ${truncate(turn.text, 1000)}\n\nAssistant: ${truncate(attempt.text, 500)}`,
      );
    }
  } catch {
    logger().debug({ attemptId: attempt.id }, "no title was generated");
  }
  // A title that the person typed meanwhile has cleared the flag, and so it stays.
  await db()
    .conversation.updateMany({ where: { id, titlePending: true }, data: { title, titlePending: false } })
    .catch(() => {});
}

async function ask(userId: string, model: Model, excerpt: string): Promise<string | undefined> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), maxWaitMs).unref();
  let accepted = false;
  let text = "";
  let output = "";
  const { ending, diagnostics } = await streamRound(
    { model, system, messages: [{ role: "user", text: excerpt }], tools: [] },
    {
      signal: giveUp.signal,
      // A provider that is short of capacity should spend it on answers.
      onTries: () => giveUp.abort(),
      onAccepted: () => {
        accepted = true;
      },
      onDelta: ({ type, delta }) => {
        output += delta;
        if (type === "text.delta") text += delta;
        // The model is answering the question again.
        if (text.length > 3 * maxLength) giveUp.abort();
      },
    },
  );
  clearTimeout(timer);
  const estimate = { inputTokens: estimateTokens(system + excerpt), outputTokens: estimateTokens(output) };
  if (accepted) await addUsage(userId, model.id, diagnostics.usage ?? estimate);
  return ending.kind === "completed" && !giveUp.signal.aborted ? tidy(text) : undefined;
}

/** Models add a label, quotes, emphasis and a full stop, however they are asked. */
function tidy(text: string): string | undefined {
  const [line = ""] = text.trim().split("\n");
  const label = /^[\s#*]*(title:)?[\s*]*/i;
  const title = line
    .replace(label, "")
    .replace(/[\s*.。]+$/, "")
    .replace(/^["“«「](.*?)\.?["”»」]$/, "$1");
  return truncate(title, maxLength) || undefined;
}
