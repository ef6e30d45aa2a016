import { afterAll, expect } from "vitest";
import { config } from "@/lib/config";
import { ask, startRuntime, storedAs } from "./in-process";
import { waitingForLocks } from "./locks";
import { startProvider } from "./provider";

/** `startRuntime()` with a mock provider, for tests that interfere with an answer in progress. */
export async function startStreaming() {
  const provider = await startProvider();
  config().providers.push({ ...provider.model().provider, models: ["model"] });
  const { url, proxy } = await startRuntime();
  afterAll(provider.close);

  /** An attempt that has saved "one ", and whose provider waits for the test. */
  async function streaming() {
    const { id, conversationId } = await ask("hi");
    const exchange = (await provider.next()).text("one ");
    return { id, conversationId, exchange, ...(await storedAs(id, { text: "one " })) };
  }

  const somebodyWaitsForALock = () => expect.poll(() => waitingForLocks(url)).toBeGreaterThan(0);

  return { provider, url, proxy, streaming, somebodyWaitsForALock };
}

export const textOf = (events) => events.map((event) => event.delta ?? "").join("");
