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
