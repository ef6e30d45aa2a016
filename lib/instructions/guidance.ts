import { db } from "@/lib/db/client";
import { prepared } from "@/lib/db/prepared-statements";
import type { Toolbox } from "@/lib/tools/registry";
import { organisation } from "./instructions";
import type { PresetInput } from "./schemas";

type PresetRow = Pick<PresetInput, "prompt" | "model" | "effort" | "temperature" | "tools">;

/** What shapes one attempt. `preset` is null if none was asked for, or if the person cannot see the one that was. */
export type Guidance = { system: string; preset: PresetRow | null };

/** One statement, since every attempt begins with it. */
export async function readGuidance(userId: string, presetId: string | null): Promise<Guidance> {
  const [row] = await db().$queryRaw<
    [{ general: string | null; personal: string | null; preset: PresetRow | null }]
  >`${prepared}
    SELECT (SELECT text FROM "Instructions" WHERE id = ${organisation}) AS general,
      (SELECT text FROM "Instructions" WHERE id = ${userId}) AS personal,
      (SELECT json_build_object('prompt', prompt, 'model', model, 'effort', effort, 'temperature', temperature, 'tools', tools)
        FROM "Preset" WHERE id = ${presetId}::uuid AND (shared OR "userId" = ${userId})) AS preset`;
  const personal = row.personal && `The user's own standing instructions:\n${row.personal}`;
  return { system: [row.general, row.preset?.prompt, personal].filter(Boolean).join("\n\n"), preset: row.preset };
}

/** A preset only ever takes tools away. One that is gone takes them all, since it may have allowed none. */
export function narrowTools(toolbox: Toolbox, presetId: string | null, { preset }: Guidance): Toolbox {
  if (!presetId || preset?.tools === null) return toolbox;
  const allowed = preset?.tools ?? [];
  return {
    tools: toolbox.tools.filter(({ id }) => allowed.includes(id)),
    unavailable: toolbox.unavailable.filter((server) => allowed.some((id) => id.startsWith(`${server}/`))),
  };
}
