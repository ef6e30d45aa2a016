import { useEffect, useState, useSyncExternalStore } from "react";
import { backoffMs, pause } from "@/lib/client";

/** By loader, so that a later user has its module in the first render and nothing flickers. */
const loaded = new Map<unknown, unknown>();

/** Fetches a module when it is first needed, and keeps trying. Until it comes, the caller does without. */
export function useLazy<Module>(load?: () => Promise<Module>): Module | undefined {
  const [module, setModule] = useState(loaded.get(load) as Module | undefined);
  useEffect(() => {
    let wanted = true;
    void (async () => {
      for (let failures = 0; load && wanted && !loaded.has(load); failures++) {
        await load().then(
          (arrived) => loaded.set(load, arrived),
          () => pause(backoffMs(failures)),
        );
      }
      setModule(loaded.get(load) as Module | undefined);
    })();
    return () => {
      wanted = false;
    };
  }, [load]);
  return module;
}

let inUse = false;

function watchUse(listener: () => void): () => void {
  const stop = new AbortController();
  const notice = (): void => {
    inUse = true;
    stop.abort();
    listener();
  };
  if (!inUse)
    for (const type of ["pointermove", "pointerdown", "keydown"])
      addEventListener(type, notice, { signal: stop.signal });
  return () => stop.abort();
}

/** Whether a key or the pointer has moved yet. What only they can open need not compete with the page's first load. */
export function useInUse(): boolean {
  return useSyncExternalStore(
    watchUse,
    () => inUse,
    () => false,
  );
}
