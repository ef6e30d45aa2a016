import { useEffect, useState, useSyncExternalStore } from "react";
import type { Attempt } from "@/lib/protocol/attempt";
import { AttemptStore, type WatchedAttempt } from "./attempt-store";
import type { Server } from "./request";

const ignore = () => (): void => {};

/** Follows an attempt from any copy of it to its end. A delta re-renders only the component that calls this. */
export function useAttempt(
  copy: Attempt,
  { server, follow = true }: { server?: Server; follow?: boolean } = {},
): WatchedAttempt {
  const [store, setStore] = useState(() => new AttemptStore(copy, server));
  if (store.get().attempt.id !== copy.id) setStore(new AttemptStore(copy, server));
  useEffect(() => store.adopt(copy), [store, copy]);
  return useSyncExternalStore(follow ? store.subscribe : ignore, store.get, store.get);
}
