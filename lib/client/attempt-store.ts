import type { Attempt, ToolCall } from "@/lib/protocol/attempt";
import { isApiError } from "@/lib/protocol/error";
import { type AttemptEvent, snapshotOf } from "@/lib/protocol/events";
import { type AttemptState, reduce } from "@/lib/protocol/reduce";
import { isFinal } from "@/lib/protocol/status";
import { backoffMs, pause } from "./backoff";
import { isHidden, onPageEvent } from "./page";
import { readEvents } from "./read-events";
import { request, type Server } from "./request";
import { Store } from "./store";
import { claimStreamSlot } from "./stream-slot";

/** The browser's link to the server. It never changes the attempt. `refused` means signed out, or deleted. */
type Connection = "connected" | "reconnecting" | "refused";
export type WatchedAttempt = { attempt: AttemptState; connection: Connection };

/** The server sends a heartbeat every two seconds, so this is three missed. */
const silenceLimitMs = 7000;
const pollEveryMs = 1000;

/** One attempt, kept up to date for as long as somebody listens and the tab is in view. */
export class AttemptStore extends Store<WatchedAttempt> {
  #following?: AbortController;

  constructor(
    attempt: Attempt,
    private readonly server?: Server,
  ) {
    super({ attempt, connection: "connected" });
  }

  /** Takes in the attempt as some other request returned it. An older copy changes nothing. */
  adopt(attempt: Attempt): void {
    if (attempt !== this.get().attempt) this.#apply([snapshotOf(attempt)]);
  }

  protected activate(signal: AbortSignal): void {
    if (isSettled(this.get().attempt)) return;
    // After any of these the old connection may be dead without saying so. A new one costs little.
    const restart = (): void => {
      this.#following?.abort();
      if (signal.aborted || isHidden() || isSettled(this.get().attempt)) return;
      this.#following = new AbortController();
      void this.#follow(this.#following);
    };
    onPageEvent(["visibilitychange", "online", "offline"], restart, signal);
    signal.addEventListener("abort", restart);
    restart();
  }

  async #follow(following: AbortController): Promise<void> {
    const { signal } = following;
    let reading = new AbortController();
    let failures = 0;
    let checksAfterEnd = 0;
    signal.addEventListener("abort", () => reading.abort());
    const mayStream = claimStreamSlot(signal, () => reading.abort());

    while (!signal.aborted && !isSettled(this.get().attempt)) {
      const { id, status, lastSeq, gap } = this.get().attempt;
      const current = new AbortController();
      reading = current;
      let watchdog = setTimeout(() => current.abort(), silenceLimitMs);
      let waitMs = 0;
      try {
        if (gap || isFinal(status) || !mayStream()) {
          this.adopt(await request<Attempt>(`/api/attempts/${id}`, { signal: current.signal, server: this.server }));
          failures = 0;
          waitMs = isFinal(status) ? Math.min(30_000, pollEveryMs * 1.3 ** checksAfterEnd++) : gap ? 0 : pollEveryMs;
          this.set({ connection: "connected" });
        } else {
          for await (const events of readEvents<AttemptEvent>(
            `/api/attempts/${id}/events?after=${lastSeq}`,
            current.signal,
            this.server,
          )) {
            clearTimeout(watchdog);
            watchdog = setTimeout(() => current.abort(), silenceLimitMs);
            failures = 0;
            this.#apply(events, "connected");
            if (this.get().attempt.gap) break;
          }
          // A proxy may close a healthy stream. The pause keeps one that does so at once from being hammered.
          waitMs = 100;
        }
      } catch (error) {
        if (signal.aborted) return;
        if (isApiError(error) && [401, 403, 404].includes(error.status)) {
          this.set({ connection: "refused" });
          break;
        }
        if (!current.signal.aborted || mayStream()) this.set({ connection: "reconnecting" });
        waitMs = backoffMs(failures++);
      } finally {
        clearTimeout(watchdog);
        current.abort();
      }
      if (!isSettled(this.get().attempt)) await pause(waitMs);
    }
    following.abort();
  }

  #apply(events: AttemptEvent[], connection = this.get().connection): void {
    const attempt = events.reduce(reduce, this.get().attempt);
    this.set({ attempt, connection });
    if (isSettled(attempt)) this.#following?.abort();
  }
}

/** A tool's result can still arrive after its attempt has ended, and then replaces the person's word. */
function isSettled({ status, toolCalls }: Attempt): boolean {
  return isFinal(status) && !toolCalls.some(awaitsResult);
}

function awaitsResult({ sideEffects, state, resolved, reruns }: ToolCall): boolean {
  // Of a call that was run again, one run may have failed while the other is still under way.
  return sideEffects && (state === "unknown" || state === "started" || resolved || (reruns > 0 && state === "failed"));
}
