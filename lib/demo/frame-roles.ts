import type { Readable } from "node:stream";
import type { Api } from "@/lib/config/providers";
import { isObject, tryParseJson } from "@/lib/json/parse";
import { createFramer, type Frame } from "@/lib/providers/decode/frames";
import { recogniseApi } from "@/lib/providers/dialects";
import { frame } from "@/lib/wire/frame";

/** A frame, with what a fault must know to imitate its stream. `delta` is a piece of the answer's text, and `body` all of a response that is no stream. */
export type Seen = { text: string; role: "delta" | "terminal" | "other" | "body"; api: Api; id: string; seq?: number };

type Shape = {
  type?: string;
  id?: string;
  sequence_number?: number;
  response?: { id?: string };
  message?: { id?: string };
  delta?: { type?: string };
  choices?: { delta?: { content?: unknown }; finish_reason?: string }[];
};

export async function* seenFrames(body: Readable): AsyncGenerator<Seen> {
  const frames: Frame[] = [];
  const feed = createFramer(
    (next) => frames.push(next),
    () => body.destroy(),
  );
  let api: Api | undefined;
  let id: string | undefined;
  let unframed: Buffer[] | undefined = [];
  for await (const bytes of body) {
    feed(bytes);
    if (frames.length > 0) unframed = undefined;
    unframed?.push(bytes);
    for (const { event, data } of frames.splice(0)) {
      const json = tryParseJson(data);
      const shape: Shape = isObject(json) ? json : {};
      api ??= recogniseApi(json);
      id ||= shape.response?.id ?? shape.message?.id ?? shape.id;
      yield {
        text: frame(data, event),
        role: roleOf(shape),
        api: api ?? "chat",
        id: id || "unnamed",
        seq: shape.sequence_number,
      };
    }
  }
  if (unframed?.length) yield { text: Buffer.concat(unframed).toString(), role: "body", api: "chat", id: "unnamed" };
}

function roleOf({ type = "", delta, choices }: Shape): Seen["role"] {
  const choice = choices?.[0];
  if (choice?.finish_reason || /^(response\.(completed|incomplete|failed)|message_stop)$/.test(type)) return "terminal";
  return choice?.delta?.content || type === "response.output_text.delta" || delta?.type === "text_delta"
    ? "delta"
    : "other";
}
