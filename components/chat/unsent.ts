import { useSyncExternalStore } from "react";

// What a person has typed or picked, and not yet sent. It outlives its component, since a send may be answered after
// they have moved on, and it outlives a reload. Signing out clears it.

const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUnsent<Value>(key: string): Value | null {
  return useSyncExternalStore(
    subscribe,
    () => readUnsent<Value>(key),
    () => null,
  );
}

export function readUnsent<Value>(key: string): Value | null {
  if (!values.has(key)) values.set(key, JSON.parse(localStorage.getItem(key) ?? "null"));
  return values.get(key) as Value | null;
}

export function writeUnsent(key: string, value: unknown): void {
  values.set(key, value);
  for (const listener of listeners) listener();
  localStorage.removeItem(key);
  try {
    if (value !== null) localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full. The value still lasts as long as the page.
  }
}
