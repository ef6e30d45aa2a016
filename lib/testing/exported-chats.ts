import { buffer } from "node:stream/consumers";
import { writeZip } from "@/lib/zip/write";

// Invented chats, in the shapes that other products export.

export type Node = [id: string, parent: string | null, role: string, text: string, more?: object];

export function chatGpt(id: string, nodes: Node[], more: object = {}) {
  const mapping = nodes.map(([key, parent, role, text, extra], index) => {
    const content = { content_type: "text", parts: [text] };
    return [
      key,
      { parent: parent ?? "root", message: { author: { role }, create_time: 1.7e9 + index, content, ...extra } },
    ];
  });
  return { title: id, id, mapping: { root: { parent: null, message: null }, ...Object.fromEntries(mapping) }, ...more };
}

export function smallChat(id: string, answer = "An answer.", more: object = {}) {
  return chatGpt(id, [
    ["q", null, "user", "A question?"],
    ["a", "q", "assistant", answer, more],
  ]);
}

export function zipOf(files: Record<string, Buffer | string | object>): Promise<Buffer> {
  async function* entries() {
    for (const [name, value] of Object.entries(files)) {
      yield { name, content: [Buffer.isBuffer(value) || typeof value === "string" ? value : JSON.stringify(value)] };
    }
  }
  return buffer(writeZip(entries()));
}

const at = (second: number) => new Date(1.7e12 + 1000 * second).toISOString();

/** An attempt as Holdfast exports it. The higher its number, the later it is. */
export function ownAttempt(number: number, more: object = {}) {
  return {
    id: crypto.randomUUID(),
    kind: "initial",
    continuesId: null,
    automatic: false,
    effort: null,
    model: "demo/assistant",
    status: "completed",
    reason: null,
    outcome: "message",
    lastSeq: 2,
    text: `Answer ${number}`,
    reasoning: "",
    refusal: "",
    toolCalls: [],
    sources: [],
    structured: null,
    diagnostics: {},
    createdAt: at(number),
    endedAt: at(number),
    ...more,
  };
}

export function ownTurn(attempts: object[], more: object = {}) {
  const turn = { followsId: null, text: "A question?", schema: null, attachments: [], presetId: null };
  return { id: crypto.randomUUID(), ...turn, createdAt: at(0), attempts, ...more };
}

export function ownChat(turns: ReturnType<typeof ownTurn>[]) {
  return {
    format: "holdfast.conversation",
    version: 1,
    origin: `holdfast:${crypto.randomUUID()}`,
    title: "Chat",
    pinned: false,
    archived: false,
    headAttemptId: turns.at(-1)?.attempts.at(-1)?.id,
    createdAt: at(0),
    updatedAt: at(0),
    turns,
  };
}
