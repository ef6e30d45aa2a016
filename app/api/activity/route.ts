import { currentUser } from "@/lib/auth/session";
import { route } from "@/lib/http/route";
import { type Activity, activityKeepAliveMs } from "@/lib/protocol/activity";
import { SseSink, streamHeaders } from "@/lib/stream/sse";

export const GET = route(
  { summary: "Hear what changes in your conversations, as server-sent events", produces: ["text/event-stream"] },
  async ({ request, runtime, user }) => {
    runtime.checkAccepting();
    const sink = new SseSink<Activity>(request.signal, { keepAliveMs: activityKeepAliveMs });
    runtime.activity.listen(user.id, { sink, signedIn: async () => (await currentUser(request.headers)) !== null });
    return new Response(sink.body, { headers: streamHeaders });
  },
);
