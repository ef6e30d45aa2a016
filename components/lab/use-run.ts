import { useEffect } from "react";
import useSWR, { type SWRResponse } from "swr";
import { request } from "@/lib/client";
import type { NewRun, Run } from "@/lib/lab/schemas";

export async function startRun(input: NewRun): Promise<string> {
  return (await request<{ id: string }>("/api/lab/runs", { body: input })).id;
}

/** The lab's own view of a run, for as long as anything in it moves. Holdfast's pane has its event stream instead. */
export function useRun(id: string | null): SWRResponse<Run, Error> {
  const response = useSWR<Run, Error>(id && `/api/lab/runs/${id}`, request, {
    refreshInterval: (run) => (run?.playing || run?.row?.live ? 50 : 0),
    dedupingInterval: 0,
    refreshWhenOffline: true,
    errorRetryInterval: 500,
    errorRetryCount: 5,
  });
  useOutage(response.data?.playing === true && response.data.offline);
  return response;
}

/** A page cannot switch the network off, so it fails the chat's requests as a browser would, and leaves the lab's. */
function useOutage(offline: boolean): void {
  useEffect(() => {
    if (!offline) return;
    const { fetch } = window;
    window.fetch = (input, init) =>
      String(input).startsWith("/api/attempts/") ? Promise.reject(new TypeError("Offline")) : fetch(input, init);
    dispatchEvent(new Event("offline"));
    return () => {
      window.fetch = fetch;
      dispatchEvent(new Event("online"));
    };
  }, [offline]);
}
