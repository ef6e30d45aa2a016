import type { ChatDocument } from "@/lib/chats/export/document";
import { toDocument } from "../to-document";
import { Unreadable } from "../unreadable";
import { readChatGpt } from "./chatgpt";
import { readClaude } from "./claude";
import { readHoldfast } from "./holdfast";
import { readLibreChat } from "./librechat";
import { readOpenWebUi } from "./open-webui";

/** By shape, chat by chat: several products call their file conversations.json. */
export async function readChat(value: unknown): Promise<ChatDocument> {
  const chat = typeof value === "object" && value !== null ? value : {};
  if ("format" in chat && chat.format === "holdfast.conversation") return readHoldfast(chat);
  if ("mapping" in chat) return toDocument(await readChatGpt(chat));
  if ("chat_messages" in chat) return toDocument(await readClaude(chat));
  if ("chat" in chat || "history" in chat) return toDocument(await readOpenWebUi(chat));
  if ("messagesTree" in chat || "messages" in chat) return toDocument(await readLibreChat(chat));
  throw new Unreadable("It has no messages in a form that this app, ChatGPT, Claude, Open WebUI or LibreChat exports.");
}
