import { z } from "zod";
import type { Ending } from "@/lib/protocol/status";
import {
  earlyEnd,
  type ForeignChat,
  leftOut,
  loose,
  looseText,
  looseTime,
  type Message,
  paragraphs,
  unfinished,
} from "../message";
import { paced } from "../paced";
import { anyList, check, checkEntry } from "../unreadable";

const list = anyList.nullish();
const partText = loose(z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)]));

const messageSchema = z.object({
  messageId: z.string(),
  parentMessageId: z.string().nullish(),
  isCreatedByUser: z.boolean(),
  text: z.string().nullish(),
  content: loose(z.array(loose(z.object({ type: looseText, text: partText, think: partText, error: partText })))),
  files: loose(z.array(z.object({ filename: looseText }))),
  createdAt: looseTime,
  model: looseText,
  error: z.boolean().nullish(),
  unfinished: z.boolean().nullish(),
  finish_reason: looseText,
  children: list,
});

const chatSchema = z.object({ conversationId: looseText, title: looseText, messages: list, messagesTree: list });

type Source = z.infer<typeof messageSchema>;

const successes = /^(stop|end_turn|stop_sequence|tool_calls|tool_use|function_call)$/i;

export async function readLibreChat(value: unknown): Promise<ForeignChat> {
  const chat = check(chatSchema, value);
  const messages: Message[] = [];
  // Either key may hold either form. The queue grows as it is read, because a tree can be deeper than the stack.
  const queue: { list: unknown[]; under?: string }[] = [{ list: chat.messagesTree ?? chat.messages ?? [] }];
  for (const { list, under } of queue) {
    for await (const raw of paced(list)) {
      const source = checkEntry(messageSchema, raw, `message ${messages.length + 1}`, ["children"]);
      const { messageId: id, parentMessageId = messages.at(-1)?.id } = source;
      messages.push({ id, parentId: under ?? parentMessageId, at: source.createdAt, ...contentOf(source) });
      if (source.children) queue.push({ list: source.children, under: id });
    }
  }
  return { source: "LibreChat", id: chat.conversationId, title: chat.title, messages };
}

function contentOf(source: Source): Omit<Message, "id" | "parentId"> {
  const parts = source.content ?? [];
  const of = (type: "text" | "think" | "error"): string =>
    paragraphs(parts.map((part) => (part?.type === type ? (part[type] ?? part.text) : "")));
  const images = parts.filter((part) => part?.type === "image_file").map(() => leftOut("an image"));
  const files = source.files?.map(({ filename }) => leftOut(filename)) ?? [];
  // The text of a message that is marked as an error is the error's, not the model's.
  const failed = source.error && !source.isCreatedByUser;
  const text = paragraphs([of("text") || (failed ? "" : (source.text ?? "")), ...images, ...files]);
  if (source.isCreatedByUser) return { role: "user", text };

  const broke = failed || parts.some((part) => part?.type === "error");
  return {
    role: "assistant",
    text,
    reasoning: of("think"),
    model: source.model,
    terminalType: source.finish_reason,
    ending: broke ? { kind: "broken", reason: "provider_error" } : endingOf(source),
    error: of("error") || (failed && source.text) || undefined,
  };
}

/** Real files have answers that are not `unfinished`, yet whose finish reason is "incomplete". */
function endingOf(source: Source): Ending {
  const finished = !source.unfinished && successes.test(source.finish_reason || "stop");
  return earlyEnd(source.finish_reason) ?? (finished ? { kind: "completed" } : unfinished);
}
