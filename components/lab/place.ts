import { useSearchParams } from "next/navigation";

/** All that a link or a reload must bring back is in the address. */
export type Place = Record<"scenario" | "run" | "client" | "tour", string | null>;

export function usePlace(): Place {
  const query = useSearchParams();
  return {
    scenario: query.get("scenario"),
    run: query.get("run"),
    client: query.get("client"),
    tour: query.get("tour"),
  };
}

export function goTo(changes: Partial<Place>): void {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) value ? query.set(name, value) : query.delete(name);
  history["scenario" in changes ? "pushState" : "replaceState"](null, "", `/lab?${query}`);
}
