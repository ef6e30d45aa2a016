const slots = 3;
const claimEveryMs = 1000;

/**
 * Over HTTP/1.1 all of a browser's tabs share six connections to a host. If streams took them all, no page could load
 * and no Stop could be sent. So readers announce themselves to each other, and only the newest few may hold a stream.
 * Web Locks would do this, but is missing on plain HTTP.
 *
 * Returns a function that says whether this reader may stream now. The claim lasts until `signal` fires.
 */
export function claimStreamSlot(signal: AbortSignal, onLost: () => void): () => boolean {
  const channel = new BroadcastChannel("stream-slots");
  const mine = Date.now() + Math.random();
  const newerHeardAt = new Map<number, number>();

  const granted = (): boolean => {
    // A closed tab says no goodbye: its claim just stops coming.
    for (const [claim, at] of newerHeardAt) if (Date.now() - at > 3 * claimEveryMs) newerHeardAt.delete(claim);
    return newerHeardAt.size < slots;
  };

  channel.onmessage = ({ data: claim }: MessageEvent<number>): void => {
    const held = granted();
    if (claim > mine) newerHeardAt.set(claim, Date.now());
    if (held && !granted()) onLost();
  };
  channel.postMessage(mine);
  const timer = setInterval(() => channel.postMessage(mine), claimEveryMs);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    channel.close();
  });
  return granted;
}
