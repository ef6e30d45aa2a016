import { z } from "zod";
import { numbersFrom, readParts, type StoredPart, searchParts } from "@/lib/attachments/parts";
import { config } from "@/lib/config";
import type { Excerpt, FileToolResult } from "@/lib/protocol/passages";
import { estimateTokens } from "@/lib/providers/context-window";
import { defineTool, type Tool, ToolFailure } from "@/lib/tools/tool";
import { type Document, sizeOf } from "./scope";

const perSearch = 5;
const perRead = 40;
/** What a model without tools is sent, at most. It pays for them at every turn. */
const maxMatches = 30;
/** For a passage's place and its file's name. */
const labelCharacters = 200;

const noRoom = "There is no room to read more. Answer from what you have read, and say what you have not read.";

/** The passages that fit, in their order of preference, by file. Each is taken whole or not at all. */
function excerpt(documents: Document[], parts: StoredPart[], tokens: number, characters = Infinity): Excerpt[] {
  const left = { tokens, characters };
  const overflow = parts.findIndex(({ text }) => {
    const json = JSON.stringify(text);
    left.tokens -= estimateTokens(json) + labelCharacters / 3;
    left.characters -= json.length + labelCharacters;
    return left.tokens < 0 || left.characters < labelCharacters;
  });
  const taken = overflow < 0 ? parts : parts.slice(0, overflow);
  return [...new Set(taken.map((part) => part.attachmentId))].flatMap((id) => {
    const document = documents.find((candidate) => candidate.id === id);
    const own = taken.filter((part) => part.attachmentId === id).sort((a, b) => a.number - b.number);
    const passages = own.map(({ number, place, text }) => ({ part: number, place, text }));
    return document
      ? { id, name: document.name, size: sizeOf(document), fromPreset: document.fromPreset || undefined, passages }
      : [];
  });
}

/** For a model without tools: the best matches for its question and, if there is room, how each document begins. */
export async function bestPassages(long: Document[], question: string, tokens: number): Promise<Excerpt[]> {
  const matches = await searchParts(
    long.map(({ id }) => id),
    question,
    maxMatches,
  );
  const each = Math.floor((maxMatches - matches.length) / long.length);
  const starts = each > 0 ? await Promise.all(long.map(({ id }) => readParts(id, numbersFrom(1, each)))) : [];
  const isNew = (part: StoredPart): boolean =>
    !matches.some(({ attachmentId, number }) => attachmentId === part.attachmentId && number === part.number);
  return excerpt(
    long,
    [
      ...matches,
      ...starts
        .flat()
        .filter(isNew)
        .sort((a, b) => a.number - b.number),
    ],
    tokens,
  );
}

/** `inScope` is asked at each call, since a preset can be unshared. The results use up `allowance`. */
export function fileTools(inScope: () => Promise<Document[]>, allowance: { tokens: number }): Tool[] {
  function reply(
    documents: Document[],
    parts: StoredPart[],
    noteOn: (count: number) => string | undefined,
  ): FileToolResult {
    const files = excerpt(documents, parts, allowance.tokens, config().tools.maxResultCharacters);
    allowance.tokens -= estimateTokens(JSON.stringify(files));
    const count = files.flatMap(({ passages }) => passages).length;
    return { files, note: count === 0 && parts.length > 0 ? noRoom : noteOn(count) };
  }

  const search = defineTool({
    name: "search_files",
    description:
      "Finds the passages of the attached files that best match some words. Use words that the files would use.",
    schema: z.object({ query: z.string().min(1).max(1000) }),
    sideEffects: false,
    async run({ query }) {
      const documents = await inScope();
      const parts = await searchParts(
        documents.map(({ id }) => id),
        query,
        perSearch,
      );
      return reply(documents, parts, (count) => (count === 0 ? "Nothing matches. Try other words." : undefined));
    },
  });

  const read = defineTool({
    name: "read_file",
    description: "Reads some pages, slides or passages of an attached file, by their numbers.",
    schema: z.object({
      file: z.string().describe("Its name."),
      from: z.int().min(1).max(1e6).default(1),
      to: z.int().min(1).max(1e6).optional().describe("By default, two after `from`."),
    }),
    sideEffects: false,
    async run({ file, from, to = from + 2 }) {
      const documents = await inScope();
      const document = documents.find(({ name, id }) => name === file || id === file);
      if (!document) throw new ToolFailure("No attached file has that name.");
      const last = Math.min(to, document.places.length);
      if (from > last) throw new ToolFailure(`That range is empty. The file has ${sizeOf(document)}.`);
      const parts = await readParts(document.id, numbersFrom(from, Math.min(perRead, last - from + 1)));
      return reply(documents, parts, (count) =>
        from + count <= last ? `This stops before number ${from + count}, which you have not read.` : undefined,
      );
    },
  });
  return [search, read];
}
