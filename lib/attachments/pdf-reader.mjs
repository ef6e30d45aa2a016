// A process that turns the PDF on its standard input into JSON: {pages, lostFont} or {failure}. It is JavaScript because it
// runs as it is, outside the app's bundle. The parser has a thread to itself so that this one can watch its memory:
// a heap limit would miss the buffers that a small, highly compressed file unpacks into.
import { buffer } from "node:stream/consumers";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

if (isMainThread) {
  const { maxMs, maxMemoryBytes, maxCharacters } = JSON.parse(process.argv[2]);
  let answered = false;
  const answer = (result) => {
    // An orderly exit would wait for the parser's thread.
    if (!answered) process.stdout.write(JSON.stringify(result), () => process.kill(process.pid, "SIGKILL"));
    answered = true;
  };
  setTimeout(() => answer({ failure: "time" }), maxMs);
  setInterval(() => process.memoryUsage.rss() > maxMemoryBytes && answer({ failure: "memory" }), 25);

  const data = new Uint8Array(await buffer(process.stdin));
  const workerData = { data, maxCharacters };
  new Worker(new URL(import.meta.url), { workerData, stdout: true, stderr: true }).on("message", answer);
} else {
  const { extractText, getDocumentProxy, getResolvedPDFJS } = await import("unpdf");
  // Loaded first, so that a broken installation is not blamed on the file.
  await getResolvedPDFJS();

  // Some CJK fonts need character maps that the library does not ship, and it would drop their text in silence.
  let lostFont = false;
  class BinaryDataFactory {
    async fetch({ kind }) {
      lostFont ||= kind === "cMapUrl";
      throw new Error("Not available.");
    }
  }
  try {
    const { text: pages } = await extractText(await getDocumentProxy(workerData.data, { BinaryDataFactory }));
    parentPort.postMessage(
      pages.join("").length > workerData.maxCharacters ? { failure: "length" } : { pages, lostFont },
    );
  } catch ({ name }) {
    parentPort.postMessage({ failure: name === "PasswordException" ? "password" : "damaged" });
  }
}
