import { type Picture, readPicture, tokensPerImage } from "@/lib/attachments/images";
import { quoted, readTexts } from "@/lib/attachments/parts";
import type { Turn } from "@/lib/db/generated/client";
import type { CallRow } from "@/lib/log/read-attempts";
import type { Attachment } from "@/lib/protocol/attachment";
import type { FileSource } from "@/lib/protocol/attempt";
import { excerptsOf, fileToolNames } from "@/lib/protocol/passages";
import { takesImages, takesTools } from "@/lib/providers/capabilities";
import { estimateTokens } from "@/lib/providers/context-window";
import type { Model } from "@/lib/providers/types";
import type { Tool } from "@/lib/tools/tool";
import { planDocuments } from "./plan";
import { bestPassages, fileTools } from "./reading";
import { receiptOf } from "./receipt";
import { documentsOf } from "./scope";
import { instructions, listing, passagesText, picturesNote } from "./wording";

/** What a message holds for one file. */
export type Shown = { text: string; images: Picture[] };

/** How one attempt's model is given the documents of its branch and its preset. */
export type Documents = {
  /** What they take of the window, before any tool has read more. */
  tokens: number;
  /** For the system prompt. */
  instruction: string;
  tools: Tool[];
  /** For a model without tools, to go before its question. */
  passages: string;
  /** `calls` are those whose results the request holds, and `spareImages` is how many more it can carry. */
  forRound(calls: CallRow[], spareImages: number): Promise<DocumentsInRound>;
};
type DocumentsInRound = { shown: Map<string, Shown>; sources: FileSource[]; omittedImages: number };

export const noDocuments: Documents = {
  tokens: 0,
  instruction: "",
  tools: [],
  passages: "",
  forRound: async () => ({ shown: new Map(), sources: [], omittedImages: 0 }),
};

export function isFileCall({ toolId }: CallRow): boolean {
  return fileToolNames.includes(toolId);
}

type Context = { userId: string; model: Model; room: number; history: number; question: string };

export async function loadDocuments(turn: Turn, { userId, model, question, ...window }: Context): Promise<Documents> {
  const documents = await documentsOf(turn, userId);
  if (documents.length === 0) return noDocuments;
  const fresh = (turn.attachments as Attachment[]).map(({ id }) => id);
  const plan = planDocuments(documents, { ...window, fresh, takesImages: takesImages(model) });
  const { whole, long } = plan;

  const wholeTexts = await readTexts(whole.map(({ id }) => id));
  const texts = new Map<string, string>();
  for (const document of documents) {
    const text = wholeTexts.get(document.id);
    texts.set(
      document.id,
      text === undefined
        ? await listing(document, plan.listing / long.length)
        : quoted(document.name, text, document.warning),
    );
  }
  const mode = long.length === 0 ? null : takesTools(model) ? "withTools" : "withPassages";
  const matches = mode === "withPassages" ? await bestPassages(long, question, plan.reading) : [];
  const passages = passagesText(matches);
  const allowance = { tokens: plan.reading };

  async function forRound(calls: CallRow[], spareImages: number): Promise<DocumentsInRound> {
    const reads = calls.filter(isFileCall);
    allowance.tokens = reads.reduce((left, { result }) => left - estimateTokens(result ?? ""), plan.reading);
    const pictures = plan.pictures.slice(0, spareImages);
    const shown = new Map<string, Shown>();
    for (const document of documents) {
      const parts = pictures.filter(({ id }) => id === document.id).map(({ part }) => part);
      const images = await Promise.all(parts.map((part) => readPicture(document.id, part)));
      const text = [texts.get(document.id), picturesNote(document, parts)].filter(Boolean).join("\n");
      shown.set(document.id, { text, images: images.filter((image) => image !== undefined) });
    }
    const sources = receiptOf(documents, { whole, excerpts: [...matches, ...reads.flatMap(excerptsOf)], pictures });
    return { shown, sources, omittedImages: documents.flatMap((one) => one.pictures).length - pictures.length };
  }

  return {
    tokens: estimateTokens([...texts.values(), passages].join("")) + plan.pictures.length * tokensPerImage,
    instruction: mode ? instructions[mode] : "",
    tools: mode === "withTools" ? fileTools(() => documentsOf(turn, userId), allowance) : [],
    passages,
    forRound,
  };
}
