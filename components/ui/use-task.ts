import { useEffect, useRef, useState } from "react";
import { onReconnect, unreachableMessage } from "@/lib/client";
import { leaveIfSignedOut } from "./signed-out";

export type Task = { run: (work: () => Promise<unknown>) => Promise<void>; busy: boolean; error: string | null };

/** Runs one request at a time for a control, and keeps its error to show beside it. */
export function useTask(): Task {
  // State would come too late for the second of two clicks in the same tick.
  const running = useRef(false);
  const [state, setState] = useState<Omit<Task, "run">>({ busy: false, error: null });
  const run: Task["run"] = async (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: null });
    const error = await work().then(
      () => null,
      (failure: Error) => {
        leaveIfSignedOut(failure);
        return failure.message;
      },
    );
    running.current = false;
    setState({ busy: false, error });
  };
  useEffect(() => {
    if (state.error !== unreachableMessage) return;
    return onReconnect(() => setState({ busy: false, error: "The connection is back. Try that again." }));
  }, [state.error]);
  return { run, ...state };
}
