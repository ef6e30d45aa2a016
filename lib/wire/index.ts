import type { Api } from "@/lib/config/providers";
import { anthropicWriter } from "./anthropic";
import { chatWriter } from "./chat";
import { responsesWriter } from "./responses";
import type { Writer } from "./writer";

/** A dialect that has no writer here is written as Chat Completions. */
const writers: Partial<Record<Api, typeof responsesWriter>> = {
  responses: responsesWriter,
  anthropic: anthropicWriter,
};

/** `seq` is the first event's number, where the dialect numbers them. */
export function createWriter(api: Api, id: string, seq = 0): Writer {
  return (writers[api] ?? chatWriter)(id, seq);
}
