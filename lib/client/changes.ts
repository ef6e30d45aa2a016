import { backoffMs, pause } from "./backoff";

const name = "conversations";

/** Tells everything that shows a conversation, in this tab and the others, that it has changed. Null: any may have. */
export function announceChange(id: string | null): void {
  const channel = new BroadcastChannel(name);
  channel.postMessage(id);
  channel.close();
}

/**
 * Calls `read` after each change that `concerns` it, and again for as long as that gives false. Changes that come
 * during a read are met by one more, so a burst costs two reads and the last is never missed.
 */
export function readOnChange(
  concerns: (id: string) => boolean,
  read: () => Promise<boolean>,
  signal: AbortSignal,
): void {
  let stale = false;
  let reading = false;
  async function catchUp(): Promise<void> {
    reading = true;
    for (let failures = 0; stale && !signal.aborted; ) {
      stale = false;
      if (await read()) continue;
      stale = true;
      await pause(backoffMs(failures++));
    }
    reading = false;
  }

  const channel = new BroadcastChannel(name);
  signal.addEventListener("abort", () => channel.close());
  channel.onmessage = ({ data: id }: MessageEvent<string | null>): void => {
    if (id !== null && !concerns(id)) return;
    stale = true;
    if (!reading) void catchUp();
  };
}

/** The activity stream announces that anything may have changed each time that it connects. Gives the way to stop. */
export function onReconnect(listener: () => void): () => void {
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }): void => void (data === null && listener());
  return () => channel.close();
}
