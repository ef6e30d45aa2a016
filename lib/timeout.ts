/**
 * A signal that aborts with `parent` or after `ms`, until it is released. Node keeps one from `AbortSignal.any` alive,
 * with all that its listeners hold, for as long as it has any.
 */
export function withTimeout(parent: AbortSignal, ms: number): { signal: AbortSignal; release: () => void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, ms);
  parent.addEventListener("abort", abort);
  if (parent.aborted) abort();
  const release = (): void => {
    clearTimeout(timer);
    parent.removeEventListener("abort", abort);
  };
  return { signal: controller.signal, release };
}
