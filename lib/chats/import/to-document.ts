import { hash } from "node:crypto";
import type { ChatDocument } from "@/lib/chats/export/document";
import { verdict } from "@/lib/protocol/verdict";
import type { ForeignChat, Message } from "./message";
import { paced } from "./paced";
import { iso, type Place, slug, TurnTree } from "./turn-tree";
import { Unreadable } from "./unreadable";

const noTime = Number.MAX_SAFE_INTEGER;

/** Turns a tree of messages into turns and attempts. Only the links to parents are trusted. */
export async function toDocument(chat: ForeignChat): Promise<ChatDocument> {
  const children = await childrenOf(chat.messages);
  const roots = children.get(null) ?? [];
  const earliest = chat.messages.reduce((least, { at }) => Math.min(least, at ?? least), Date.now());
  const start: Place = { at: chat.createdAt ?? earliest };
  const tree = new TurnTree(chat.source);

  const places = new Map<string, Place>();
  const queue = roots.map((message) => ({ message, from: start }));
  for await (const { message, from } of paced(queue)) {
    const place = tree.add(message, from);
    const next = children.get(message.id) ?? [];
    if (next.length !== 1) place.open = false;
    // A turn must have an attempt, and a branch that ends in thought was left unfinished.
    if (next.length === 0 && (!place.attempt || place.reasoning)) place.attempt = tree.noAnswer(place);
    places.set(message.id, place);
    // Reasoning that came before a fork belongs to the first answer: the others were asked for later.
    for (const child of next)
      queue.push({ message: child, from: child === next[0] ? place : { ...place, reasoning: "" } });
  }
  for await (const [attempt, ending] of paced(tree.endings)) Object.assign(attempt, verdict(attempt, ending));
  if (places.size < chat.messages.length) throw new Unreadable("Its messages form a loop.");
  if (tree.turns.length === 0) throw new Unreadable("It has no messages.");

  // The current message may be missing or stale, so go on from it to the newest leaf.
  let tip = chat.currentId && places.has(chat.currentId) ? chat.currentId : null;
  for (let next = children.get(tip)?.at(-1); next; next = children.get(tip)?.at(-1)) tip = next.id;
  const head = places.get(tip ?? "")?.attempt ?? tree.turns.at(-1)?.attempts.at(-1);

  const first = tree.turns[0];
  const id = chat.id || hash("sha256", `${first?.id} ${first?.text}`);
  return {
    format: "holdfast.conversation",
    version: 1,
    origin: `${slug(chat.source)}:${id}`,
    title: chat.title,
    pinned: chat.pinned ?? false,
    archived: chat.archived ?? false,
    createdAt: iso(start.at),
    updatedAt: iso(chat.updatedAt ?? tree.latest),
    headAttemptId: head?.id ?? null,
    turns: tree.turns,
  };
}

/** Oldest first. A message whose parent is missing begins a branch of its own, and is not lost. */
async function childrenOf(messages: Message[]): Promise<Map<string | null, Message[]>> {
  const children = new Map<string | null, Message[]>([[null, []]]);
  for await (const { id } of paced(messages)) children.set(id, []);
  if (children.size <= messages.length) throw new Unreadable("Two of its messages have the same id.");
  for await (const message of paced(messages.toSorted((a, b) => (a.at ?? noTime) - (b.at ?? noTime)))) {
    (children.get(message.parentId ?? null) ?? children.get(null))?.push(message);
  }
  return children;
}
