import { z } from "zod";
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
import { anyObject, check, checkEntry } from "../unreadable";
import { canvasText, canvasTool } from "./chatgpt-canvas";
import { withoutMarks } from "./chatgpt-marks";

const part = z.union([z.string(), z.object({ content_type: looseText, text: looseText }), z.null()]);

const messageSchema = z.object({
  author: z.object({ role: z.enum(["user", "assistant", "system", "tool", "developer"]) }),
  create_time: looseTime,
  status: looseText,
  recipient: looseText,
  content: z.object({
    content_type: z.string(),
    parts: z.array(part).nullish(),
    text: looseText,
    thoughts: loose(z.array(z.object({ summary: looseText, content: looseText }))),
  }),
  metadata: loose(
    z.object({
      model_slug: looseText,
      is_visually_hidden_from_conversation: looseFlag,
      finish_details: loose(z.object({ type: looseText })),
      canvas: loose(z.object({ textdoc_type: looseText })),
      attachments: loose(z.array(z.object({ name: looseText }))),
    }),
  ),
});

const nodeSchema = z.object({ parent: z.string().nullish(), message: messageSchema.nullish() });

const chatSchema = z.object({
  id: looseText,
  conversation_id: looseText,
  title: looseText,
  create_time: looseTime,
  update_time: looseTime,
  current_node: looseText,
  default_model_slug: looseText,
  is_archived: looseFlag,
  mapping: anyObject,
});

type Source = z.infer<typeof messageSchema>;

export async function readChatGpt(value: unknown): Promise<ForeignChat> {
  const chat = check(chatSchema, value);
  const nodes = new Map<string, z.infer<typeof nodeSchema>>();
  // By the id of the call that the canvas replied to.
  const canvasTypes = new Map<unknown, string>();
  for await (const id of paced(Object.keys(chat.mapping))) {
    const node = checkEntry(nodeSchema, chat.mapping[id], `mapping.${id}`);
    nodes.set(id, node);
    const type = node.message?.metadata?.canvas?.textdoc_type;
    if (type) canvasTypes.set(node.parent, type);
  }
  const messages: Message[] = [];
  for await (const [id, { parent, message }] of paced(nodes)) {
    messages.push({
      id,
      parentId: parent,
      role: "other",
      text: "",
      at: message?.create_time,
      model: message?.metadata?.model_slug ?? chat.default_model_slug,
      ...(message && (await shown(message, canvasTypes.get(id)))),
    });
  }
  return {
    source: "ChatGPT",
    id: chat.conversation_id || chat.id,
    title: chat.title,
    archived: chat.is_archived,
    currentId: chat.current_node,
    createdAt: chat.create_time,
    updatedAt: chat.update_time,
    messages,
  };
}

/** Nothing for hidden context, system prompts and the traffic between the model and its tools. */
async function shown(message: Source, canvasType: string | undefined): Promise<Partial<Message>> {
  const { author, content, metadata, recipient } = message;
  const parts = content.parts ?? [content.text ?? ""];
  const texts = parts.map((it) => (typeof it === "string" ? it : it?.text));
  const answer = {
    role: "assistant",
    ending: endingOf(message),
    terminalType: metadata?.finish_details?.type,
  } as const;
  if (recipient?.startsWith(canvasTool)) {
    return { ...answer, text: await withoutMarks(canvasText(texts.join(""), canvasType)) };
  }
  if (metadata?.is_visually_hidden_from_conversation || (recipient ?? "all") !== "all") return {};
  if (content.thoughts) return { reasoning: paragraphs(content.thoughts.map((it) => it.content || it.summary)) };
  if (!["text", "multimodal_text", "code"].includes(content.content_type)) return {};

  const images = parts.filter((it) => typeof it === "object" && it?.content_type === "image_asset_pointer");
  const names = metadata?.attachments?.length
    ? metadata.attachments.map(({ name }) => name)
    : images.map(() => "an image");
  const files = names.map(leftOut);
  if (author.role === "user") return { role: "user", text: paragraphs([...texts, ...files]) };
  if (author.role === "assistant") return { ...answer, text: await withoutMarks(paragraphs([...texts, ...files])) };
  // A picture that the model made is a tool's message, and often the whole answer.
  return author.role === "tool" && images.length > 0 ? { ...answer, text: paragraphs(files) } : {};
}

/** The slim form gives no status for an answer that finished. */
function endingOf({ status = "finished_successfully", metadata }: Source): Ending {
  const type = metadata?.finish_details?.type;
  const finished = status === "finished_successfully" && [undefined, "stop", "unknown"].includes(type);
  return earlyEnd(type) ?? (finished ? { kind: "completed" } : unfinished);
}
