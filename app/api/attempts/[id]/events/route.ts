import { z } from "zod";
import { checkRoomForStream, eventStream } from "@/lib/http/attempts";
import { validate } from "@/lib/http/body";
import { route } from "@/lib/http/route";

const seq = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
const header = z.object({ "Last-Event-ID": seq });

export const GET = route(
  {
    summary: "Follow an attempt, as server-sent events",
    query: z.object({ after: seq.default(0) }),
    produces: ["text/event-stream"],
    headers: { "Last-Event-ID": "The last seq received. It outranks `after`." },
  },
  (call) => {
    checkRoomForStream(call.runtime);
    const lastEventId = call.request.headers.get("last-event-id") || call.query.after;
    return eventStream(call, call.id, validate(header, { "Last-Event-ID": lastEventId })["Last-Event-ID"]);
  },
);
