import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { summary } from "@/lib/attachments/store";
import type { User } from "@/lib/auth/session";
import { settingsSchema } from "@/lib/chats/export/document";
import { db } from "@/lib/db/client";
import type { Preset } from "@/lib/db/generated/client";
import { readInstructions, writeInstructions } from "@/lib/instructions/instructions";
import { createPreset } from "@/lib/instructions/presets";
import { maxPresetFiles } from "@/lib/protocol/attachment-limits";
import { isApiError } from "@/lib/protocol/error";
import { projectInput } from "@/lib/protocol/project";
import type { ZipEntry } from "@/lib/zip/read";
import { uploadEntry } from "./files";
import { digest } from "./fingerprints";
import { jsonItems } from "./json-items";
import { paced } from "./paced";
import type { ProjectsByName } from "./projects";
import { anyList, check, checkEntry, type Skip, Unreadable, unpacked } from "./unreadable";

const presetSchema = settingsSchema.shape.presets.element;
const fileSchema = settingsSchema.extend({
  presets: anyList.refine((presets) => presets.length <= 1000, "It has over 1,000 presets"),
  projects: anyList.refine((projects) => projects.length <= 1000, "It has over 1,000 projects").default([]),
});

type Exported = z.infer<typeof presetSchema>;

type Context = { user: User; files: Map<string, ZipEntry>; projects: ProjectsByName; skip: Skip };

/** Adds an archive's instructions, presets and projects, and overwrites none. Gives each preset's id here by its id there. */
export async function importSettings(entry: ZipEntry, context: Context): Promise<Map<string, string>> {
  const { user, skip } = context;
  const ids = new Map<string, string>();
  try {
    const { instructions, presets, projects } = check(fileSchema, await readValue(entry));
    const { personal } = await readInstructions(user.id);
    if (instructions && !personal) await writeInstructions(user.id, instructions);
    else if (instructions && instructions !== personal) skip("Personal instructions", "You already have others.");

    const own = await db().preset.findMany({ where: { userId: user.id } });
    for await (const [index, raw] of paced(presets.entries())) {
      const preset = checkEntry(presetSchema, raw, `presets.${index}`);
      const id = ids.get(preset.id) ?? (await importPreset(user, preset, own, skip));
      if (!id) continue;
      ids.set(preset.id, id);
      await addFiles(id, preset, context);
    }
    for (const [index, raw] of projects.entries()) {
      const { name, presetId } = checkEntry(projectInput, raw, `projects.${index}`);
      await context.projects.idOf({ name, presetId: ids.get(presetId ?? "") ?? null });
    }
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    skip("Instructions and presets", error.message);
  }
  return ids;
}

async function readValue(entry: ZipEntry): Promise<unknown> {
  let first: unknown;
  // To the end, where the zip's checksum is compared.
  for await (const { value, problem } of jsonItems(unpacked(entry))) {
    if (problem) throw new Unreadable(problem);
    first ??= value;
  }
  return first;
}

/** A copy of a preset keeps this part of its id, by which it is known in any account and after any edit. */
const family = (id: string): string => id.slice(0, -12);

async function importPreset(user: User, exported: Exported, own: Preset[], skip: Skip): Promise<string | undefined> {
  const { id, files, ...content } = exported;
  const equals = ({ name, prompt, model, effort, temperature, tools }: Preset): boolean =>
    isDeepStrictEqual({ name, prompt, model, effort, temperature, tools }, content);
  const copy = own.find((preset) => family(preset.id) === family(id)) ?? own.find(equals);
  if (copy) {
    if (!equals(copy)) skip(content.name, "You have another version of this preset, which was kept.");
    return copy.id;
  }
  try {
    const copyId = family(id) + digest(user.id, id).slice(0, 12);
    return (await createPreset(user, { ...content, shared: false }, copyId)).id;
  } catch (error) {
    if (!isApiError(error)) throw error;
    skip(content.name, error.message);
    return undefined;
  }
}

/** One at a time, so that the next import completes one that was cut off. */
async function addFiles(id: string, exported: Exported, { user, files, skip }: Context): Promise<void> {
  const preset = await db().preset.findUniqueOrThrow({ where: { id }, include: { files: { select: summary } } });
  const ids = preset.files.map((file) => file.id);
  const missing = exported.files.filter(({ name }) => !preset.files.some((file) => file.name === name));
  for (const file of missing) {
    if (preset.shared || ids.length >= maxPresetFiles) {
      skip(
        file.name,
        `Your preset “${preset.name}” is ${preset.shared ? "shared, and the team would see it" : "full"}.`,
      );
      continue;
    }
    const uploaded = await uploadEntry(user.id, file, files, skip);
    if (!uploaded) continue;
    await db().attachment.update({ where: { id: uploaded.id }, data: { presetId: id }, select: { id: true } });
    ids.push(uploaded.id);
  }
}
