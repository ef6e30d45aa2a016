// The process that reads one file, built as dist/reader.js. The parsers have a thread to themselves so that this one can
// watch their memory: a heap limit would miss the buffers that a small, highly compressed file unpacks into.
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import type { Outcome } from "./parts";

export type Job = { name: string; data: Uint8Array; maxMs: number; maxMemoryBytes: number };

const tooMuch = (what: string): Outcome => ({
  refusal: { code: "unreadable_file", message: `takes too ${what} to read. Attach it in smaller parts.` },
});

if (isMainThread) {
  process.once("message", (job: Job) => {
    // An orderly exit would wait for the parsers' thread.
    const answer = (outcome: Outcome): unknown => process.send?.(outcome, () => process.kill(process.pid, "SIGKILL"));
    setTimeout(() => answer(tooMuch("long")), job.maxMs);
    setInterval(() => process.memoryUsage.rss() > job.maxMemoryBytes && answer(tooMuch("much memory")), 25);
    new Worker(new URL(import.meta.url), { workerData: job })
      .on("message", answer)
      .on("error", (error: Error) => answer({ broken: error.message }));
  });
} else {
  const { name, data } = workerData as Job;
  const { readFile } = await import("./formats");
  parentPort?.postMessage(await readFile(name, Buffer.from(data)));
}
