import type { Api } from "@/lib/config/providers";
import { isObject, tryParseJson } from "@/lib/json/parse";
import type { Attempt } from "@/lib/protocol/attempt";
import type { Delta } from "@/lib/protocol/events";
import { reduce } from "@/lib/protocol/reduce";
import { allowedActions, verdict } from "@/lib/protocol/verdict";
import { recogniseApi } from "../dialects";
import type { RoundResult } from "../types";
import { Decoder } from "./decoder";
import { createFramer, type Frame } from "./frames";
import { label } from "./output";

/** A frame, and the deltas that it gave. `ignored` frames came after the ending. */
export type Step = { type: string; deltas: Delta[]; ignored: boolean };

const blank: Attempt = {
  id: "replay",
  turnId: "replay",
  kind: "initial",
  continuesId: null,
  model: "replay",
  status: "connecting",
  reason: null,
  outcome: null,
  lastSeq: 0,
  text: "",
  reasoning: "",
  refusal: "",
  toolCalls: [],
  effort: null,
  automatic: false,
  recovery: null,
  imported: false,
  sources: [],
  structured: null,
  actions: ["stop"],
  diagnostics: {},
  createdAt: "",
};

/** The attempt that one round makes, by the same reducer and verdict as a live one, with no tool run. */
export function attemptOf(deltas: Delta[], { ending, calls, diagnostics }: RoundResult): Attempt {
  const streamed = deltas.reduce(
    (state, delta, index) => reduce(state, { ...delta, attemptId: blank.id, seq: index + 1 }),
    blank,
  );
  const unrun = {
    state: "requested",
    result: null,
    title: null,
    reused: false,
    resolved: false,
    noEffect: false,
    reruns: 0,
    idempotencyKey: "",
    sideEffects: false,
    heard: false,
    approval: null,
  } as const;
  const toolCalls = calls.map((call) => ({ ...call, ...unrun, textOffset: streamed.text.length, earlier: [] }));
  const content = { ...streamed, toolCalls, diagnostics };
  const ended = { ...content, ...verdict(content, ending) };
  return { ...ended, actions: allowedActions(ended) };
}

/** Reads a captured response body as one round whose connection closed after the last chunk. */
export function replayRound(chunks: Iterable<Uint8Array>, api: Api): { timeline: Step[]; attempt: Attempt } {
  const timeline: Step[] = [];
  const decoder = new Decoder(
    { api },
    {
      onFrame: (frame) => timeline.push({ type: typeOf(frame), deltas: [], ignored: decoder.ending !== undefined }),
      onDelta: (delta) => timeline.at(-1)?.deltas.push(delta),
    },
  );
  for (const chunk of chunks) decoder.push(chunk);
  timeline.push({ type: "end of body", deltas: [], ignored: false });
  const result = decoder.close("no_terminal");
  return {
    timeline,
    attempt: attemptOf(
      timeline.flatMap((step) => step.deltas),
      result,
    ),
  };
}

/** The dialect of a captured body, from the first event that has one's shape. */
export function recogniseCapture(bytes: Buffer): Api | undefined {
  let api = recogniseApi(tryParseJson(new TextDecoder().decode(bytes)));
  const look = ({ data }: Frame): void => {
    api ??= recogniseApi(tryParseJson(data));
  };
  createFramer(look, () => {})(bytes);
  return api;
}

function typeOf({ event, data }: Frame): string {
  const json = tryParseJson(data);
  if (!isObject(json)) return data.trim() === "[DONE]" ? "[DONE]" : "not a JSON object";
  const finish = Array.isArray(json.choices) && json.choices[0]?.finish_reason;
  return label(json.type ?? event ?? (json.error ? "error" : finish ? `finish: ${finish}` : "chunk"));
}
