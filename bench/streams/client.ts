import { createParser } from "eventsource-parser";
import { Agent } from "undici";
import type { Post } from "./targets";

const agent = new Agent({ keepAliveTimeout: 600_000, headersTimeout: 60_000, bodyTimeout: 60_000 });

/** Posts a message and reads the stream that answers it. Every target's text events carry a `delta`. */
export async function readAnswer({ url, headers, body }: Post, onText: (delta: string) => void): Promise<void> {
  const { origin, pathname } = new URL(url);
  const response = await agent.request({
    origin,
    path: pathname,
    method: "POST",
    body: JSON.stringify(body),
    headers: { ...headers, accept: "text/event-stream", "content-type": "application/json" },
  });
  if (response.statusCode >= 300) throw new Error(`${response.statusCode}: ${await response.body.text()}`);
  const parser = createParser({
    onEvent({ data }) {
      const { delta } = data === "[DONE]" ? {} : JSON.parse(data);
      if (delta) onText(delta);
    },
  });
  await new Promise((resolve, reject) => {
    response.body
      .on("data", (bytes) => parser.feed(`${bytes}`))
      .on("end", resolve)
      .on("error", reject);
  });
}
