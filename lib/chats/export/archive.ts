import type { Readable } from "node:stream";
import { summary, toAttachment } from "@/lib/attachments/store";
import { db } from "@/lib/db/client";
import { readInstructions } from "@/lib/instructions/instructions";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { type NewEntry, writeZip } from "@/lib/zip/write";
import { isChat } from "../origin";
import { listProjects } from "../projects";
import { attachmentsFolder, settingsFile } from "./document";
import { readDocuments } from "./read";

/** Few, because any of them may be large. */
const conversationsPerRead = 5;

/** All that a person has, as a zip. No connection to Postgres is held while the download waits for its reader. */
export async function exportArchive(userId: string): Promise<Readable> {
  const conversations = await db().conversation.findMany({
    where: { userId, ...isChat },
    orderBy: { createdAt: "asc" },
    select: { id: true },
  });
  const ids = conversations.map(({ id }) => id);
  return writeZip(entries(userId, ids));
}

async function* entries(userId: string, ids: string[]): AsyncGenerator<NewEntry> {
  yield { name: "conversations.json", content: conversationsJson(userId, ids) };

  const { personal: instructions } = await readInstructions(userId);
  const select = {
    id: true,
    name: true,
    prompt: true,
    model: true,
    effort: true,
    temperature: true,
    tools: true,
    files: { select: summary },
  };
  const own = await db().preset.findMany({ where: { userId }, select });
  const presets = own.map((preset) => ({ ...preset, files: preset.files.map(toAttachment) }));
  const projects = (await listProjects(userId)).map(({ name, presetId }) => ({ name, presetId }));
  yield { name: settingsFile, content: [JSON.stringify({ instructions, presets, projects }, null, 2)] };

  // Listed after the conversations were read, so that every file that they name is among them.
  const files = await db().attachment.findMany({
    where: { userId, OR: [{ conversation: isChat }, { presetId: { not: null } }] },
    select: { id: true },
  });
  for (const { id } of files) {
    const file = await inSlowQueue(userId, () => db().attachment.findUnique({ where: { id }, select: { data: true } }));
    if (file) yield { name: attachmentsFolder + id, content: [file.data] };
  }
}

async function* conversationsJson(userId: string, ids: string[]): AsyncGenerator<string> {
  let separator = "\n";
  yield "[";
  for (let start = 0; start < ids.length; start += conversationsPerRead) {
    const batch = ids.slice(start, start + conversationsPerRead);
    for (const document of await inSlowQueue(userId, () => readDocuments(userId, batch))) {
      yield separator + JSON.stringify(document);
      separator = ",\n";
    }
  }
  yield "\n]\n";
}
