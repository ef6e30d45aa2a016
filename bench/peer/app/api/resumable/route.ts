import { generateId } from "ai";
import { after } from "next/server";
import { createResumableStreamContext, type ResumableStreamContext } from "resumable-stream";
import { answer } from "../../../chat";

// One context for the process. One for each request would open two Redis connections each time.
let context: ResumableStreamContext | undefined;

export function POST(request: Request): Promise<Response> {
  return answer(request, async ({ stream }) => {
    context ??= createResumableStreamContext({ waitUntil: after });
    await context.createNewResumableStream(generateId(), () => stream);
  });
}
