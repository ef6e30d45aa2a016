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
  response?: { id?: string };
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
 * A chat client with one answer on the screen, and every piece appended to it. The careful kind heeds all that the
 * common SDKs tell: an error, a missing confirmation, and why the model stopped. A test holds it against them.
 * Retry is another call of this function, which sends the question again and runs whatever tool is asked for.
 */
export async function answer(kind: ClientKind, screen: Screen, question: string, world: World): Promise<void> {
  Object.assign(screen, { text: "", refusal: "", erased: "", status: "streaming" });
  const { retries } = screen;
  const isReplaced = (): boolean => kind === "careful" && screen.retries !== retries;
  const messages: Message[] = [{ role: "user", text: question }];
  try {
    for (;;) {
      let reply = await world.ask(messages);
      for (let tries = 2; tries > 0 && (reply.status === 429 || reply.status >= 500); tries--)
        reply = await world.ask(messages);
      if (reply.status >= 300) throw new Error(`HTTP ${reply.status}`);
      const { end, call } = await read(reply, screen, isReplaced);
      if (isReplaced()) return;
      const unconfirmed = end === "missing" || (end === "foreign" && kind === "careful");
      if (unconfirmed && kind !== "trusting") throw new Error("The answer was not confirmed.");
      const early = end === "early" && kind === "careful";
      if (early || !call) return void Object.assign(screen, { status: early ? "early" : "finished" });
      const result = await world.runTool(call);
      messages.push({ role: "assistant", text: screen.text, calls: [{ ...call, result, isError: false }] });
    }
  } catch (error) {
    screen.status = (error as Error).name === "AbortError" ? "stopped" : "error";
    if (screen.status === "error" && kind === "erasing") Object.assign(screen, { text: "", erased: screen.text });
  }
}

type End = "normal" | "early" | "foreign" | "missing";

const normalReasons = ["stop", "tool_calls", "end_turn", "tool_use", "stop_sequence"];

async function read({ chunks }: Reply, screen: Screen, isReplaced: () => boolean): Promise<{ end: End; call?: Call }> {
  const decoder = new TextDecoder();
  const frames: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => frames.push(data) });
  let end: End = "missing";
  // Chat Completions, whose chunks have no type, may end at its finish reason.
  let awaitsLastEvent = false;
  let id: string | undefined;
  let call: Call | undefined;
  for await (const chunk of chunks) {
    if (isReplaced()) break;
    parser.feed(decoder.decode(chunk, { stream: true }));
    for (const data of frames.splice(0)) {
      if (data === "[DONE]") return { end, call };
      const event: Event = JSON.parse(data);
      const { type = "", item, response, delta, choices } = event;
      if (event.error || type === "error" || type === "response.failed") throw new Error("The provider failed.");
      const { text, refusal } = piecesOf(event);
      screen.text += text;
      screen.refusal += refusal;
      if (type === "response.output_item.done" && item?.type === "function_call") {
        call = { id: item.call_id, name: item.name, arguments: item.arguments };
      }
      id ??= response?.id;
      const reason = typeof delta === "object" ? delta.stop_reason : choices?.[0]?.finish_reason;
      if (reason) end = normalReasons.includes(reason) ? "normal" : "early";
      if (type === "response.incomplete") return { end: "early", call };
      if (type === "response.completed") return { end: response?.id === id ? "normal" : "foreign", call };
      if (type === "message_stop") return { end, call };
      awaitsLastEvent = type !== "";
    }
  }
  return { end: awaitsLastEvent ? "missing" : end, call };
}
