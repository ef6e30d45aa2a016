import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import type { User } from "@/lib/auth/session";
import { settingsSchema } from "@/lib/chats/export/document";
import { db } from "@/lib/db/client";
import { createPreset } from "@/lib/instructions/presets";
import { readInstructions, writeInstructions } from "@/lib/instructions/standing";
import { parseJson } from "@/lib/json/parse";
import { isApiError } from "@/lib/protocol/error";
import { cleanJson } from "@/lib/protocol/text";
import type { ZipEntry } from "@/lib/zip/read";
import { limits } from "./limits";
import { check, type Skip, Unreadable, unpacked } from "./unreadable";

/** Adds an archive's instructions and presets, and overwrites none. Gives each preset's id here by its id there. */
export async function importSettings(user: User, entry: ZipEntry, skip: Skip): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  try {
    if (entry.size > limits.chatCharacters) throw new Unreadable("It is too large.");
    const { instructions, presets } = check(settingsSchema, cleanJson(parseJson(await text(unpacked(entry)))));
    const { personal } = await readInstructions(user.id);
    if (instructions && !personal) await writeInstructions(user.id, instructions);
    else if (instructions && instructions !== personal) skip("Personal instructions", "You already have others.");

    const own = await db().preset.findMany({ where: { userId: user.id } });
    for (const { id, ...preset } of presets) {
      const same = own.find(({ name, prompt, model, tools }) =>
        isDeepStrictEqual({ name, prompt, model, tools }, preset),
      );
      ids.set(id, (same ?? (await createPreset(user, { ...preset, shared: false }))).id);
    }
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof SyntaxError || isApiError(error))) throw error;
    skip("Instructions and presets", error.message);
  }
  return ids;
}
