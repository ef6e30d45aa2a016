import { hashOf } from "@/lib/auth/token";
import { config } from "@/lib/config";
import { route } from "@/lib/http/route";
import { ApiError } from "@/lib/protocol/error";
import { scrape } from "@/lib/telemetry/metrics";

export const GET = route(
  {
    summary: "This process's Prometheus metrics, for the bearer of HOLDFAST_METRICS_TOKEN",
    access: "anyone",
    produces: ["text/plain"],
  },
  async ({ runtime, request }) => {
    const token = config().settings.HOLDFAST_METRICS_TOKEN;
    const given = request.headers.get("authorization")?.replace(/^Bearer +/i, "") ?? "";
    // The time that it takes to compare two hashes says nothing about the token.
    if (!token || hashOf(given) !== hashOf(token)) {
      throw new ApiError(401, "bad_token", "Set HOLDFAST_METRICS_TOKEN, and send it as a bearer token.");
    }
    const { writer, hub } = runtime;
    return scrape({ liveAttempts: writer.logs.size, openStreams: hub.subscriptions.size });
  },
);
