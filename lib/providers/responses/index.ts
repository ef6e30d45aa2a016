import type { Dialect } from "../dialect";
import type { Response } from "./events";
import { ResponsesReader } from "./reader";
import { responsesBody } from "./request";

export const responses: Dialect = {
  path: "/responses",
  body: responsesBody,
  reader: (output) => new ResponsesReader(output),
  recognises: (json: { type?: unknown; output?: unknown }) =>
    String(json.type).startsWith("response.") || Array.isArray(json.output),
  unstream: (response: Response) => [
    ...(response.output ?? [])
      .filter((item) => item.type === "reasoning")
      .flatMap((item) => [...(item.summary ?? []), ...(item.content ?? [])])
      .map((part) => ({ type: "response.reasoning_text.delta", delta: part.text ?? "" })),
    { type: `response.${response.status}`, response },
  ],
};
