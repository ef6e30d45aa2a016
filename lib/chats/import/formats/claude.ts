import { z } from "zod";
import { fenced } from "@/lib/chats/export/markdown";
import type { Ending } from "@/lib/protocol/status";
import {
  earlyEnd,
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
import { paced } from "../paced";
import { anyList, check, checkEntry } from "../unreadable";

const input = z.object({
  title: looseText,
  language: looseText,
  content: looseText,
  file_text: looseText,
  old_str: looseText,
  new_str: looseText,
});
const block = z.object({ type: looseText, text: looseText, thinking: looseText, name: looseText, input: loose(input) });
const file = z.object({ file_name: looseText, extracted_content: looseText });

const messageSchema = z.object({
  uuid: z.string(),
  parent_message_uuid: z.string().nullish(),
  sender: z.string(),
  text: z.string().nullish(),
  content: loose(z.array(loose(block))),
  attachments: loose(z.array(file)),
  files: loose(z.array(file)),
  created_at: looseTime,
  stop_reason: looseText,
});

const chatSchema = z.object({
  uuid: looseText,
  name: looseText,
  model: looseText,
  is_starred: looseFlag,
  created_at: looseTime,
  updated_at: looseTime,
  current_leaf_message_uuid: looseText,
  chat_messages: anyList,
});

type Source = z.infer<typeof messageSchema>;

/** Claude.ai's export. Older ones name no parents, and are one branch in order. */
export async function readClaude(value: unknown): Promise<ForeignChat> {
  const chat = check(chatSchema, value);
  const messages: Message[] = [];
  for await (const raw of paced(chat.chat_messages)) {
    const source = checkEntry(messageSchema, raw, `message ${messages.length + 1}`);
    const { uuid: id, parent_message_uuid: parentId = messages.at(-1)?.id, created_at: at } = source;
    messages.push({ id, parentId, at, model: chat.model, ...contentOf(source) });
  }
  const times = { createdAt: chat.created_at, updatedAt: chat.updated_at };
  const about = { id: chat.uuid, title: chat.name, pinned: chat.is_starred, currentId: chat.current_leaf_message_uuid };
  return { source: "Claude", ...about, ...times, messages };
}

function contentOf(source: Source): Omit<Message, "id" | "parentId"> {
  const blocks = source.content?.filter((one) => one !== undefined) ?? [];
  // Beside blocks, `text` repeats them, with the thinking and a placeholder for each tool.
  const words = blocks.length > 0 ? paragraphs(blocks.map(shownOf)) : (source.text ?? "");
  if (source.sender === "human") return { role: "user", text: paragraphs([words, ...filesOf(source)]) };

  const reasoning = paragraphs(blocks.map(({ thinking }) => thinking));
  const ending = words === "" ? unfinished : endingOf(source.stop_reason);
  return {
    role: source.sender === "assistant" ? "assistant" : "other",
    text: words,
    reasoning,
    ending,
    terminalType: source.stop_reason,
  };
}

/** An artifact is a tool's input, and often the whole point of the answer. */
function shownOf({ type, text, name, input }: z.infer<typeof block>): string | undefined {
  if (type === "text") return text;
  const written = input?.content ?? input?.file_text;
  if (written && (name === "artifacts" || name === "create_file")) {
    return paragraphs([input?.title, fenced(written, input?.language?.replace(/\W/g, ""))]);
  }
  if (input?.old_str === undefined || input.new_str === undefined) return undefined;
  return paragraphs(["Changed this:", fenced(input.old_str), "to this:", fenced(input.new_str)]);
}

/** The export holds the text that Claude read from a document, and only the name of any other file. */
function filesOf({ attachments = [], files = [] }: Source): string[] {
  const others = files.filter(({ file_name }) => !attachments.some((read) => read.file_name === file_name));
  return [...attachments, ...others].map(({ file_name: name, extracted_content: text }) =>
    text ? `${name || "Pasted text"}:\n${fenced(text)}` : leftOut(name),
  );
}

function endingOf(reason = "end_turn"): Ending {
  if (reason === "user_canceled") return { kind: "cancelled", reason: "stopped_by_user" };
  return (
    earlyEnd(reason) ??
    (["end_turn", "stop_sequence", "tool_use"].includes(reason) ? { kind: "completed" } : unfinished)
  );
}
