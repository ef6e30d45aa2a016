import { setPresetFiles, summary, toAttachment } from "@/lib/attachments/store";
import type { Caller, User } from "@/lib/auth/session";
import { db } from "@/lib/db/client";
import { Prisma, type Preset as Row } from "@/lib/db/generated/client";
import { ApiError, notFound } from "@/lib/protocol/error";
import { allowsModel } from "@/lib/team/access";
import type { Preset, PresetInput } from "./schemas";

const maxPerPerson = 100;

export const usableBy = (userId: string): Prisma.PresetWhereInput => ({ OR: [{ userId }, { shared: true }] });
const mayEdit = (user: User, { userId }: Row): boolean => userId === user.id || user.role === "admin";
const columns = ({ tools, files, ...rest }: PresetInput): Omit<Prisma.PresetCreateManyInput, "userId"> => ({
  ...rest,
  tools: tools ?? Prisma.DbNull,
});

export async function listPresets(user: Caller): Promise<Preset[]> {
  const rows = await db().preset.findMany({
    where: usableBy(user.id),
    include: { user: { select: { name: true } }, files: { select: summary, orderBy: { name: "asc" } } },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  return rows.map((row) => {
    const { userId, user: author, tools, files, ...settings } = row;
    return {
      ...settings,
      model: row.model && (mayEdit(user, row) || allowsModel(user.denied, row.model)) ? row.model : null,
      tools: tools as Preset["tools"],
      files: files.map(toAttachment),
      author: author.name,
      editable: mayEdit(user, row),
    };
  });
}

export async function createPreset({ id: userId }: User, input: PresetInput, id?: string): Promise<{ id: string }> {
  if ((await db().preset.count({ where: { userId } })) >= maxPerPerson) {
    throw new ApiError(409, "too_many_presets", `You have ${maxPerPerson} presets, which is the limit.`);
  }
  return db().$transaction(async (tx) => {
    const preset = await tx.preset.create({ data: { id, userId, ...columns(input) } });
    if (input.files) await setPresetFiles(tx, userId, preset, input.files);
    return { id: preset.id };
  });
}

/** Gives the preset as it was. */
export async function replacePreset(user: User, id: string, input: PresetInput): Promise<Row> {
  const preset = await editable(user, id);
  await db().$transaction(async (tx) => {
    const { count } = await tx.preset.updateMany({ where: { id }, data: columns(input) });
    if (count > 0 && input.files) await setPresetFiles(tx, user.id, preset, input.files);
  });
  return preset;
}

/** Gives the preset as it was. */
export async function deletePreset(user: User, id: string): Promise<Row> {
  const preset = await editable(user, id);
  await db().preset.deleteMany({ where: { id } });
  return preset;
}

/** A private preset is hidden from admins too. */
async function editable(user: User, id: string): Promise<Row> {
  const preset = await db().preset.findFirst({ where: { id, ...usableBy(user.id) } });
  if (!preset) throw notFound("preset");
  if (!mayEdit(user, preset)) throw new ApiError(403, "not_author", "Only its author or an admin may change a preset.");
  return preset;
}
