import type { Api } from "@/lib/config/providers";
import { anthropicWriter } from "./anthropic";
import { chatWriter } from "./chat";
import { responsesWriter } from "./responses";
import type { Heading, Writer } from "./writer";

/** A dialect that has no writer here is written as Chat Completions. */
const writers: Partial<Record<Api, typeof responsesWriter>> = {
  responses: responsesWriter,
  anthropic: anthropicWriter,
};

export function createWriter(api: Api, id: string, heading: Partial<Heading> = {}): Writer {
  const created = Math.floor(Date.now() / 1000);
  return (writers[api] ?? chatWriter)({ id, model: "simulated", created, seq: 0, ...heading });
}
