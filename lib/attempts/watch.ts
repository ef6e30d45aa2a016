import { config } from "@/lib/config";
import { ApiError } from "@/lib/protocol/error";
import { snapshotOf } from "@/lib/protocol/events";
import { numbered, ownAttempt, toAttempt } from "./read";
import { Reader } from "./reader";
import { runtime } from "./runtime";

export function checkRoomForStream(): void {
  if (runtime().hub.readerCount >= config().settings.HOLDFAST_MAX_STREAMS) {
    throw new ApiError(503, "too_many_streams", "This server has too many open streams. Try again shortly.", 2);
  }
}

/** An attempt's events past `after`, as server-sent events: first those in Postgres, then each as it is committed. */
export async function watchAttempt(userId: string, id: string, after: number): Promise<ReadableStream<Uint8Array>> {
  const { hub, writer } = runtime();
  // Listen first and read afterwards, so that no event falls between the two.
  const reader = new Reader(id, userId, after, (closed) => hub.remove(closed));
  hub.add(reader);
  const log = writer.logs.get(id);
  if (log?.userId === userId && log.seq === after && !log.lost) return reader.body;
  try {
    const stored = await ownAttempt(userId, id);
    if (stored.endedAt || after > stored.lastSeq) reader.offer([snapshotOf(toAttempt(stored))]);
    else reader.offer(numbered(id, after, stored.events.slice(after)));
    return reader.body;
  } catch (error) {
    reader.close();
    throw error;
  }
}
