import { useEffect, useState } from "react";

/** By loader, so that a later user has its module in the first render and nothing flickers. */
const loaded = new Map<unknown, unknown>();

/** Fetches a module when it is first needed. Until it comes, and offline, the caller shows plain source. */
export function useLazy<Module>(load: () => Promise<Module>): Module | undefined {
  const [module, setModule] = useState(loaded.get(load) as Module | undefined);
  useEffect(() => {
    const use = (arrived: Module): void => {
      loaded.set(load, arrived);
      setModule(arrived);
    };
    load().then(use, () => {});
  }, [load]);
  return module;
}
