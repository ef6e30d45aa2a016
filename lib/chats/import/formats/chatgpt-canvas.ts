import { z } from "zod";
import { fenced } from "@/lib/chats/export/markdown";
import { leftOut, looseText, paragraphs } from "../message";
import { check } from "../unreadable";

// A document in ChatGPT's canvas is in an export only as the model's calls to this tool.
export const canvasTool = "canmore.";

/** Several times what a model writes in one call, and little enough to parse without a pause. */
const maxCallCharacters = 500_000;

const callSchema = z.union([
  z.object({ name: looseText, type: looseText, content: z.string() }),
  z.object({ updates: z.array(z.object({ pattern: z.string(), replacement: z.string() })) }),
  z.object({ comments: z.array(z.object({ comment: z.string() })) }),
]);

/** What a call wrote. An update does not say what it is written in, so `type` comes from the tool's reply. */
export function canvasText(json: string, type: string | undefined): string {
  const call = parseCall(json);
  if (!call) {
    return paragraphs([
      leftOut("a canvas document that cannot be read. This is what the export has of it"),
      fenced(json),
    ]);
  }
  if ("content" in call) return paragraphs([call.name && `**${call.name}**`, body(call.content, call.type)]);
  if ("comments" in call) return paragraphs(call.comments.map(({ comment }) => `Comment: ${comment}`));
  // A pattern is a Python regular expression from the file, and is never run. `.*` rewrites the whole document.
  const unplaced = leftOut("the place in the canvas document where this text went");
  return paragraphs(
    call.updates.flatMap(({ pattern, replacement }) => [pattern === ".*" ? "" : unplaced, body(replacement, type)]),
  );
}

function parseCall(json: string): z.infer<typeof callSchema> | undefined {
  try {
    return json.length > maxCallCharacters ? undefined : check(callSchema, JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** The type is `document`, or such as `code/python`. */
function body(text: string, type = ""): string {
  return type === "document" ? text : fenced(text, /^code\/(\w+)$/.exec(type)?.[1]);
}
