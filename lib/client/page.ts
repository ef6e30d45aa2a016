/** There is no page on a server, where a store is always in view. */
export function isHidden(): boolean {
  return globalThis.document?.hidden ?? false;
}

export function onPageEvent(
  names: ("visibilitychange" | "online" | "offline" | "pagehide")[],
  listener: () => void,
  signal: AbortSignal,
): void {
  for (const name of names) {
    const target = name === "visibilitychange" ? globalThis.document : globalThis.window;
    target?.addEventListener(name, listener, { signal });
  }
}
