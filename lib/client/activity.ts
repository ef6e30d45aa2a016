import { type Activity, activityKeepAliveMs } from "@/lib/protocol/activity";
import { isApiError } from "@/lib/protocol/error";
import { backoffMs, pause } from "./backoff";
import { announceChange } from "./changes";
import { isHidden, onPageEvent } from "./page";
import { readEvents } from "./read-events";
import type { Server } from "./request";
import { Store } from "./store";

const silenceLimitMs = 2.5 * activityKeepAliveMs;

/** What tabs tell each other: that the one with this claim has the connection, or that it has closed. */
type Notice = { claim: number } | "left";

/**
 * Follows the activity stream, and announces each change to all tabs. They share one connection, which belongs to the
 * tab that claimed it last: a tab claims it when it comes into view, or when nothing has been heard for too long.
 * So a frozen tab cannot keep it. Web Locks would let one, and is missing on plain HTTP.
 */
export class ActivityStore extends Store<{ leading: boolean }> {
  constructor(private readonly server?: Server) {
    super({ leading: false });
  }

  protected activate(signal: AbortSignal): void {
    const tabs = new BroadcastChannel("activity");
    const tell = (notice: Notice): void => tabs.postMessage(notice);
    let newest = 0;
    let connection: AbortController | undefined;
    let watchdog: ReturnType<typeof setTimeout> | undefined;

    const heard = (): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(lead, silenceLimitMs);
    };
    const stepDown = (): void => {
      connection?.abort();
      this.set({ leading: false });
    };
    const lead = (): void => {
      connection?.abort();
      connection = new AbortController();
      newest = Math.max(Date.now(), newest + 1) + Math.random();
      const alive = (): void => {
        tell({ claim: newest });
        heard();
      };
      alive();
      this.set({ leading: true });
      void this.#follow(connection.signal, alive);
    };
    const leave = (): void => {
      if (this.get().leading) tell("left");
      stepDown();
      clearTimeout(watchdog);
    };

    tabs.onmessage = ({ data }: MessageEvent<Notice>): void => {
      if (data === "left") lead();
      else if (data.claim >= newest) {
        newest = data.claim;
        stepDown();
        heard();
      }
    };
    onPageEvent(["visibilitychange"], () => isHidden() || lead(), signal);
    onPageEvent(["online"], lead, signal);
    onPageEvent(["pagehide"], leave, signal);
    signal.addEventListener("abort", () => {
      leave();
      tabs.close();
    });
    lead();
  }

  async #follow(signal: AbortSignal, alive: () => void): Promise<void> {
    for (let failures = 0; !signal.aborted; await pause(backoffMs(failures++))) {
      let connected = false;
      try {
        for await (const events of readEvents<Activity>("/api/activity", signal, this.server)) {
          if (signal.aborted) return;
          alive();
          failures = 0;
          // The stream has no history, so anything may have changed while it was closed.
          if (!connected) announceChange(null);
          connected = true;
          for (const id of new Set(events.map((event) => event.conversationId ?? null))) announceChange(id);
        }
      } catch (error) {
        // Signed out. Each tab learns that from its own next read.
        if (isApiError(error) && error.status === 401) return announceChange(null);
      }
    }
  }
}
