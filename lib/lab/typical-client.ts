import { createParser } from "eventsource-parser";
import type { Message } from "@/lib/providers/types";
import type { ClientKind, Screen } from "./schemas";

export type Reply = { status: number; chunks: AsyncIterable<Uint8Array> };
type Call = { id: string; name: string; arguments: string };

export type World = {
  ask: (messages: Message[]) => Promise<Reply>;
  runTool: (call: Call) => Promise<string>;
};

/** The fields that a client looks for, in any of the three dialects. */
type Event = {
  type?: string;
  error?: unknown;
  delta?: string | { text?: string; stop_reason?: string };
  item?: Call & { type: string; call_id: string };
  choices?: { delta?: { content?: string; refusal?: string }; finish_reason?: string }[];
};

export function piecesOf({ type = "", delta, choices }: Event): Pick<Screen, "text" | "refusal"> {
  if (typeof delta !== "string") {
    const { content, refusal } = choices?.[0]?.delta ?? {};
    return { text: content ?? delta?.text ?? "", refusal: refusal ?? "" };
  }
  return { text: type.includes("output_text") ? delta : "", refusal: type.includes("refusal") ? delta : "" };
}

/**
 * The chat client that most people write: one answer on the screen, and every piece appended to it. It is fair.
 * It frames and decodes properly, sees a provider's error, and asks again after a rate limit, as the SDKs do.
 * Retry is another call of this function, which sends the question again and runs whatever tool is asked for.
 */
export async function answer(kind: ClientKind, screen: Screen, question: string, world: World): Promise<void> {
  Object.assign(screen, { text: "", refusal: "", erased: "", status: "streaming" });
  const messages: Message[] = [{ role: "user", text: question }];
  try {
    for (;;) {
      let reply = await world.ask(messages);
      for (let tries = 2; tries > 0 && (reply.status === 429 || reply.status >= 500); tries--)
        reply = await world.ask(messages);
      if (reply.status >= 300) throw new Error(`HTTP ${reply.status}`);
      const { finished, call } = await read(reply, screen);
      if (!finished && kind === "erasing") throw new Error("The stream ended early.");
      if (!call) break;
      const result = await world.runTool(call);
      messages.push({ role: "assistant", text: screen.text, calls: [{ ...call, result, isError: false }] });
    }
    screen.status = "finished";
  } catch (error) {
    screen.status = (error as Error).name === "AbortError" ? "stopped" : "error";
    if (screen.status === "error" && kind === "erasing") Object.assign(screen, { text: "", erased: screen.text });
  }
}

async function read({ chunks }: Reply, screen: Screen): Promise<{ finished: boolean; call?: Call }> {
  const decoder = new TextDecoder();
  const frames: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => frames.push(data) });
  let call: Call | undefined;
  for await (const chunk of chunks) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    for (const data of frames.splice(0)) {
      if (data === "[DONE]") return { finished: true, call };
      const event: Event = JSON.parse(data);
      const { type = "", item } = event;
      if (event.error || type === "error" || type === "response.failed") throw new Error("The provider failed.");
      const { text, refusal } = piecesOf(event);
      screen.text += text;
      screen.refusal += refusal;
      if (type === "response.output_item.done" && item?.type === "function_call") {
        call = { id: item.call_id, name: item.name, arguments: item.arguments };
      }
      if (/^(response\.(completed|incomplete)|message_stop)$/.test(type)) return { finished: true, call };
    }
  }
  return { finished: false, call };
}
