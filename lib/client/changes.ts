const name = "conversations";

/** Tells everything that shows a conversation, in this tab and the others, that it has changed. */
export function announceChange(id: string): void {
  const channel = new BroadcastChannel(name);
  channel.postMessage(id);
  channel.close();
}

/** Returns a way to announce a change to everything but this listener. */
export function onChange(listener: (id: string) => void, signal: AbortSignal): (id: string) => void {
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }): void => listener(data);
  signal.addEventListener("abort", () => channel.close());
  return (id) => (signal.aborted ? announceChange(id) : channel.postMessage(id));
}
