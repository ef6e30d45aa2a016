import { db } from "@/lib/db/client";
import type { Instructions } from "./schemas";

/** The id of the instructions that are nobody's own. */
export const organisation = "organisation";

export async function readInstructions(userId: string): Promise<Instructions> {
  const rows = await db().instructions.findMany({ where: { id: { in: [organisation, userId] } } });
  const textOf = (id: string): string => rows.find((row) => row.id === id)?.text ?? "";
  return { organisation: textOf(organisation), personal: textOf(userId) };
}

/** Without a person, they are the organisation's. */
export async function writeInstructions(userId: string | null, text: string): Promise<void> {
  const id = userId ?? organisation;
  await db().instructions.upsert({ where: { id }, create: { id, userId, text }, update: { text } });
}
