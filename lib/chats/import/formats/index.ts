import { type ChatDocument, documentSchema } from "@/lib/chats/export/document";
import { toDocument } from "../to-document";
import { check, Unreadable } from "../unreadable";
import { readChatGpt } from "./chatgpt";
import { readLibreChat } from "./librechat";
import { readOpenWebUi } from "./open-webui";

/** By shape, chat by chat: several products call their file conversations.json. */
export function readChat(value: unknown): ChatDocument {
  const chat = typeof value === "object" && value !== null ? value : {};
  if ("format" in chat && chat.format === "holdfast.conversation") return check(documentSchema, chat);
  if ("mapping" in chat) return toDocument(readChatGpt(chat));
  if ("chat" in chat || "history" in chat) return toDocument(readOpenWebUi(chat));
  if ("messagesTree" in chat || "messages" in chat) return toDocument(readLibreChat(chat));
  throw new Unreadable("It has no messages in a form that this app, ChatGPT, Open WebUI or LibreChat exports.");
}
