import { createParser } from "eventsource-parser";
import { errorOf, type Server, send } from "./request";

/**
 * Yields the events of each chunk of one connection, so that a burst is drawn once. A heartbeat yields an empty list.
 * A frame that the connection cut short is never yielded.
 */
export async function* readEvents<Event>(
  path: string,
  signal: AbortSignal,
  server: Server = {},
): AsyncGenerator<Event[]> {
  // `no-store` also keeps a second tab from queueing behind the first for the same cache entry.
  const response = await send(server, path, { signal, cache: "no-store" });
  if (!response.ok || !response.body) throw await errorOf(response);
  const events: Event[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(chunk.value);
    yield events.splice(0);
  }
}
