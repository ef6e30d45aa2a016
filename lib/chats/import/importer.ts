import type { User } from "@/lib/auth/session";
import { once } from "@/lib/config/once";
import { isOutage } from "@/lib/db/errors";
import { ApiError } from "@/lib/protocol/error";
import { truncate } from "@/lib/protocol/text";
import { inSlowQueue } from "@/lib/team/slow-queue";
import { logError } from "@/lib/telemetry/logger";
import type { ZipEntry } from "@/lib/zip/read";
import { compare, type Incoming } from "./compare";
import { attachFiles } from "./files";
import { fingerprints } from "./fingerprints";
import { readChat } from "./formats";
import { type Item, jsonItems } from "./json-items";
import { limits } from "./limits";
import { ProjectsByName } from "./projects";
import type { ImportProgress, ImportResult } from "./schemas";
import { importSettings } from "./settings";
import { findCopies, storeChats } from "./store";
import { type Rows, requestKeyOf, toRows } from "./to-rows";
import { type Skip, Unreadable, unpacked } from "./unreadable";
import { Upload } from "./upload";

const batch = { chats: 50, characters: 500_000 };
/** After this many entries with not one chat among them, the file is something else. */
const maxEntriesBeforeAChat = 1000;

const importing = once("import.running", () => new Set<string>());

/** One import: `receive` the file, then `run`. Each chat is stored whole or not at all. */
export class Importer {
  #upload = new Upload();
  #result: ImportResult = { imported: 0, skipped: [] };
  #pending = new Map<string, Incoming>();
  #pendingCharacters = 0;
  #presetIds?: Map<string, string>;
  #entries = 0;
  #chats = 0;
  #bytesRead = 0;
  #projects: ProjectsByName;

  constructor(private readonly user: User) {
    this.#projects = new ProjectsByName(user.id, this.#skip);
  }

  get progress(): ImportProgress {
    const total = this.#upload.chatFiles.reduce((sum, { size }) => sum + size, 0);
    const { imported, skipped } = this.#result;
    return { imported, skipped: skipped.length, fraction: this.#bytesRead / (total || 1) };
  }

  async receive(body: AsyncIterable<Uint8Array>): Promise<void> {
    if (importing().has(this.user.id) || importing().size >= limits.importsPerProcess) {
      throw new ApiError(429, "import_running", "Another import is still running. Try again when it is done.", 10);
    }
    importing().add(this.user.id);
    await this.#upload.receive(body).catch(async (error) => {
      await this.#close();
      throw error;
    });
  }

  async run(): Promise<ImportResult> {
    try {
      const { settings, chatFiles, attachments: files } = this.#upload;
      const context = { user: this.user, files, projects: this.#projects, skip: this.#skip };
      if (settings) this.#presetIds = await importSettings(settings, context);
      for (const file of chatFiles) await this.#readFile(file);
      await this.#flush();
    } finally {
      await this.#close();
    }
    const [first] = this.#result.skipped;
    if (this.#chats === 0 && first && !this.#upload.settings) {
      throw new ApiError(400, "unreadable_export", `Nothing could be imported. ${first.title}: ${first.reason}`);
    }
    if (this.#bytesRead === 0) throw new ApiError(400, "unreadable_export", "The file is empty.");
    return this.#result;
  }

  /** What came before the damage in a file is kept. */
  async #readFile(file: ZipEntry): Promise<void> {
    const before = this.#entries;
    try {
      for await (const item of jsonItems(this.#chunks(file))) await this.#add(item);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const read = this.#entries - before;
      this.#skip(read > 0 ? `${file.name}, after chat ${read}` : file.name, error.message);
    }
  }

  async *#chunks(file: ZipEntry): AsyncGenerator<Buffer> {
    for await (const chunk of unpacked(file)) {
      this.#bytesRead += chunk.length;
      yield chunk;
    }
  }

  async #add({ title, value, problem, characters }: Item): Promise<void> {
    if (this.#entries >= limits.chats) throw new Unreadable(`One import takes ${limits.chats} chats at most.`);
    if (this.#entries >= maxEntriesBeforeAChat && this.#chats === 0) throw new Unreadable("It is not a list of chats.");
    const name = title?.trim() || `Chat ${this.#entries + 1}`;
    this.#entries++;
    if (problem) return this.#skip(name, problem);
    let chat: Incoming;
    try {
      const document = await readChat(value);
      chat = { document, prints: await fingerprints(document) };
    } catch (error) {
      if (error instanceof Unreadable) return this.#skip(name, error.message);
      throw error;
    }
    this.#chats++;
    // A chat that the file holds twice must find its first copy in the database.
    const key = requestKeyOf(chat.document);
    if (this.#pending.has(key)) await this.#flush();
    this.#pending.set(key, chat);
    this.#pendingCharacters += characters;
    if (this.#pending.size >= batch.chats || this.#pendingCharacters >= batch.characters) await this.#flush();
  }

  async #flush(): Promise<void> {
    const pending = [...this.#pending.values()];
    this.#pending.clear();
    this.#pendingCharacters = 0;
    const copyIds = await findCopies(
      this.user.id,
      pending.map(({ document }) => document),
    );
    const chats: Rows[] = [];
    for (const [index, chat] of pending.entries()) {
      const id = copyIds[index];
      const copy = id ? await compare(this.user.id, id, chat) : undefined;
      const rows = await toRows(this.user.id, chat, copy, this.#presetIds);
      const { project: name } = chat.document;
      rows.conversation.projectId = name && rows.isNew ? await this.#projects.idOf({ name, presetId: null }) : null;
      chats.push(rows);
    }
    for (const chat of await this.#store(chats)) {
      const gainedFiles = await attachFiles(chat, this.#upload.attachments, this.#skip);
      if (chat.isNew || chat.attempts.length > 0 || gainedFiles) this.#result.imported++;
      else this.#skip(chat.conversation.title, "It is already here.");
    }
  }

  /** Gives the chats that the database took. */
  async #store(chats: Rows[]): Promise<Rows[]> {
    const [first] = chats;
    if (!first) return [];
    try {
      await inSlowQueue(this.user.id, () => storeChats(this.user.id, chats));
      return chats;
    } catch (error) {
      if (isOutage(error)) throw error;
      if (chats.length === 1) {
        logError("an imported chat was refused", error);
        this.#skip(first.conversation.title, "The database refused it.");
        return [];
      }
      const stored: Rows[] = [];
      for (const chat of chats) stored.push(...(await this.#store([chat])));
      return stored;
    }
  }

  #skip: Skip = (title, reason) => {
    this.#result.skipped.push({ title: truncate(title || "New conversation", 200), reason: truncate(reason, 300) });
  };

  async #close(): Promise<void> {
    importing().delete(this.user.id);
    await this.#upload.close();
  }
}
