/** Jitter keeps every browser from returning to a restarted server in the same instant. */
export function backoffMs(failures: number): number {
  return Math.min(3000, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
