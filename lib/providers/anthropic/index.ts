import type { Dialect } from "../dialect";
import { AnthropicReader } from "./reader";
import { anthropicBody } from "./request";

export const anthropic: Dialect = {
  path: "/messages",
  body: anthropicBody,
  reader: (output) => new AnthropicReader(output),
  recognises: (json: { type?: unknown }) => /^(message$|message_|content_block_)/.test(String(json.type)),
  unstream: (message) => [{ type: "message_start", message }, { type: "message_stop" }],
};
