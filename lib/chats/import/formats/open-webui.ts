import { z } from "zod";
import type { Ending } from "@/lib/protocol/status";
import {
  type ForeignChat,
  leftOut,
  loose,
  looseFlag,
  looseText,
  looseTime,
  type Message,
  paragraphs,
  unfinished,
} from "../message";
import { paced, pacedReplace } from "../paced";
import { anyObject, check, checkEntry } from "../unreadable";

const texts = loose(z.array(z.object({ text: looseText })));

const messageSchema = z.object({
  parentId: z.string().nullish(),
  role: z.enum(["user", "assistant", "system", "tool"]),
  content: z.string().nullish(),
  output: loose(z.array(z.object({ type: looseText, content: texts, summary: texts }))),
  files: loose(z.array(z.object({ type: looseText, name: looseText }))),
  timestamp: looseTime,
  model: looseText,
  done: z.boolean().nullish(),
  error: z.unknown().optional(),
});

const chatSchema = z.object({
  id: looseText,
  title: looseText,
  timestamp: looseTime,
  history: z.object({ currentId: looseText, messages: anyObject }),
});

const wrapperSchema = z.object({
  id: looseText,
  title: looseText,
  created_at: looseTime,
  updated_at: looseTime,
  pinned: looseFlag,
  archived: looseFlag,
  chat: chatSchema,
});

type Source = z.infer<typeof messageSchema>;

/** Reasoning and tool calls stand inside the text. One that was cut short has no closing tag. */
const embedded = /<details type="(reasoning|tool_calls|code_interpreter)"([\s\S]*?)(?:<\/details>\n*|$)/g;
const escapes: Record<string, string> = { "&gt;": ">", "&lt;": "<", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };

export async function readOpenWebUi(value: object): Promise<ForeignChat> {
  const { chat, ...outer } = check(wrapperSchema, "chat" in value ? value : { chat: value });
  const messages: Message[] = [];
  for await (const id of paced(Object.keys(chat.history.messages))) {
    messages.push(await toMessage(id, checkEntry(messageSchema, chat.history.messages[id], `history.messages.${id}`)));
  }
  return {
    source: "Open WebUI",
    id: outer.id || chat.id,
    title: outer.title || chat.title,
    pinned: outer.pinned,
    archived: outer.archived,
    currentId: chat.history.currentId,
    createdAt: outer.created_at ?? chat.timestamp,
    updatedAt: outer.updated_at,
    messages,
  };
}

async function toMessage(id: string, source: Source): Promise<Message> {
  const { role, content, parentId, timestamp, model } = source;
  const { text, ...rest } = role === "assistant" ? await answerOf(source) : { text: content ?? "" };
  const files = source.files?.map(({ type, name }) => leftOut(name ?? (type === "image" ? "an image" : ""))) ?? [];
  return {
    id,
    parentId,
    at: timestamp,
    model,
    text: paragraphs([text, ...files]),
    ...rest,
    role: role === "user" || role === "assistant" ? role : "other",
  };
}

async function answerOf({ content, output = [], done, error }: Source): Promise<Partial<Message>> {
  const thoughts: string[] = [];
  const written = await pacedReplace(content ?? "", embedded, async ([, type, inside = ""]) => {
    if (type === "reasoning") thoughts.push(await unquoted(inside.split("</summary>", 2)[1] ?? ""));
    return "";
  });
  const itemsOf = (type: string): string =>
    paragraphs(
      output
        .filter((item) => item.type === type)
        .flatMap(({ content = [], summary = [] }) => (content.length > 0 ? content : summary).map(({ text }) => text)),
    );
  const text = written || itemsOf("message");
  // `done` is optional, so its absence says nothing against an answer that has text.
  let ending: Ending = (done ?? text !== "") ? { kind: "completed" } : unfinished;
  if (error) ending = { kind: "broken", reason: "provider_error" };
  const said = z.object({ content: z.string() }).safeParse(error).data?.content;
  return { text, reasoning: paragraphs(thoughts) || itemsOf("reasoning"), ending, error: said };
}

async function unquoted(text: string): Promise<string> {
  const plain = await pacedReplace(text, /^(>|&gt;) ?|&(gt|lt|quot|#x27|amp);/gm, ([found, quoteMark]) =>
    quoteMark ? "" : (escapes[found] ?? found),
  );
  return plain.trim();
}
