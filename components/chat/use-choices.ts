import useSWR from "swr";
import type { Preset, PresetList } from "@/lib/instructions/schemas";
import type { Effort } from "@/lib/protocol/attempt";
import type { ModelList, Turn } from "@/lib/protocol/conversation";
import { useUnsent, writeUnsent } from "./unsent";

type Picked = { model?: string; effort?: Effort | null; presetId?: string | null };

/** What the next answer is asked with, whether by a message, an edit or Retry. */
export type Choices = {
  list?: ModelList;
  error?: Error;
  model?: ModelList["models"][number];
  effort: Effort | null;
  presets: Preset[];
  preset?: Preset;
  presetId: string | null;
  /** The conversation's preset has been deleted or unshared, and the person has not yet picked another, or none. */
  presetGone: boolean;
  pick: (picked: Picked) => void;
  /** From here on, the conversation's last turn tells. */
  forget: () => void;
};

/** Each is the one picked here, else the one that the conversation last used, else the project's or the default. */
export function useChoices(draftName: string, last: Turn | undefined, start: Picked): Choices {
  const { data: list, error } = useSWR<ModelList, Error>("/api/models");
  const presets = useSWR<PresetList>("/api/presets").data?.presets;
  const key = `choices:${draftName}`;
  const picked = useUnsent<Picked>(key);
  const { model: wantedModel, effort = null, presetId = null } = { ...(last ? usedAt(last) : start), ...picked };

  const listed = (id: string | null): Choices["model"] => list?.models.find((model) => model.id === id);
  // A conversation never moves to another provider just because its own is down.
  const id = wantedModel ?? (list && (listed(localStorage.getItem("model")) ?? listed(list.defaultModel))?.id);
  const model = id
    ? (listed(id) ?? { id, name: id, provider: "", simulated: false, takesEffort: effort !== null })
    : undefined;
  const preset = presets?.find((one) => one.id === presetId);
  const presetGone = presets !== undefined && presetId !== null && !preset;

  function pick(change: Picked): void {
    const next = change.model ?? presets?.find((one) => one.id === change.presetId)?.model;
    if (next) localStorage.setItem("model", next);
    writeUnsent(key, { ...picked, ...change, ...(next && { model: next }) });
  }

  return {
    list,
    error,
    model,
    effort: model?.takesEffort ? effort : null,
    presets: presets ?? [],
    preset,
    presetId: presetGone ? null : presetId,
    presetGone,
    pick,
    forget: () => writeUnsent(key, null),
  };
}

/** A fallback that finished an answer does not take the place of the model that the person asked. */
function usedAt({ attempts, currentAttemptId, presetId }: Turn): Picked {
  const upToCurrent = attempts.slice(0, attempts.findIndex(({ id }) => id === currentAttemptId) + 1);
  const asked = upToCurrent.findLast(({ automatic }) => !automatic);
  return { model: asked?.imported ? undefined : asked?.model, effort: asked?.effort, presetId };
}
