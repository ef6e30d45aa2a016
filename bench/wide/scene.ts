import { existsSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { App } from "@/e2e/support/app";
import type { Client } from "@/lib/testing/client";
import type { MockProvider } from "@/lib/testing/provider";
import { residentMb } from "../streams/meter";

/** A new app with a database of its own, its admin over HTTP and in a browser, and its simulated model. */
export type World = { size: number; app: App; client: Client; page: Page; provider: MockProvider };

export type Sample = { ms: number; peakMb?: number };

/** Cases that share their data. Each can run without the others, and any number of times. */
export type Scene<Data = unknown> = {
  /** What `size` counts. */
  unit: string;
  usual: number;
  /** Its cases take seconds, so each runs once, in a process that has done nothing else. */
  once?: true;
  prepare?: (world: World) => Promise<Data>;
  cases: Record<string, (world: World, data: Data) => Promise<Sample>>;
};

export function scene<Data>(definition: Scene<Data>): Scene {
  return definition as Scene;
}

export async function timed(work: () => Promise<unknown>): Promise<Sample> {
  const start = performance.now();
  await work();
  return { ms: performance.now() - start };
}

/** Also samples the resident memory of a process. */
export async function metered(pid: number | undefined, work: () => Promise<unknown>): Promise<Sample> {
  let peakMb = 0;
  const sample = (): void => {
    // A command that has just exited has no figure.
    if (existsSync(`/proc/${pid}`)) peakMb = Math.max(peakMb, residentMb(Number(pid)) || 0);
  };
  sample();
  const sampling = setInterval(sample, 10);
  const { ms } = await timed(work).finally(() => clearInterval(sampling));
  return { ms, peakMb };
}
