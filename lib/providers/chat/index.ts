import type { Dialect } from "../dialect";
import type { Chunk } from "./events";
import { ChatReader } from "./reader";
import { chatBody } from "./request";

export const chat: Dialect = {
  path: "/chat/completions",
  body: chatBody,
  reader: (output, { trustDone }) => new ChatReader(output, trustDone),
  recognises: (json: Chunk) => Array.isArray(json.choices),
  unstream({ choices, ...rest }: Chunk) {
    const { message, ...choice } = choices?.[0] ?? {};
    const calls = message?.tool_calls?.map((call, index) => ({ ...call, index }));
    return [{ ...rest, choices: [{ ...choice, delta: { ...message, tool_calls: calls } }] }];
  },
};
