import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { exportArchive } from "@/lib/chats/export/archive";
import { readDocuments } from "@/lib/chats/export/read";
import { Importer } from "@/lib/chats/import/importer";
import { db } from "@/lib/db/client";
import { userId } from "./in-process";

// Import and export in the test's own process, after `startRuntime()`.

export const other = "other";

export async function addOther(): Promise<void> {
  await db().user.create({ data: { id: other, name: "Other", email: "other@example.com" } });
}

export function bytesOf(file: Buffer | string | object): Buffer {
  return Buffer.isBuffer(file) ? file : Buffer.from(typeof file === "string" ? file : JSON.stringify(file));
}

export async function bring(file: Buffer | string | object, user = userId) {
  const importer = new Importer({ id: user });
  await importer.receive(Readable.from([bytesOf(file)]));
  return importer.run();
}

export const archive = async (user = userId) => buffer(await exportArchive(user));

export async function documents(user = userId) {
  const ids = (await db().conversation.findMany()).map(({ id }) => id);
  return (await readDocuments(user, ids)).sort((a, b) => a.title.localeCompare(b.title));
}

export const here = (title: string) => ({ title, reason: "It is already here." });

/** Ids differ between accounts, so each is replaced by the order in which it first appears. */
export function comparable(chats: object) {
  const ids = new Map<string, number>();
  const number = (id: string) => `${ids.get(id) ?? ids.set(id, ids.size).size - 1}`;
  const text = JSON.stringify(chats, (key, value) =>
    ["importedFrom", "imported", "attachmentId"].includes(key) ? undefined : value,
  );
  return JSON.parse(text.replace(/"[0-9a-f-]{36}"/g, number));
}
