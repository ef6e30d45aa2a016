import { sendQueuedNow } from "@/lib/attempts/queue/send";
import { route } from "@/lib/http/route";
import { attemptSchema } from "@/lib/protocol/attempt";

export const POST = route(
  { summary: "Send a message that is held", status: 201, answer: attemptSchema },
  ({ runtime, user, id }) => sendQueuedNow(runtime, user.id, id),
);
