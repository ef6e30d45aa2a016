// Loaded into the replica that is never killed. The heap after a full collection shows a leak long before RSS does.
let samples = 0;
process.on("SIGUSR2", () => {
  globalThis.gc();
  const { heapUsed, rss } = process.memoryUsage();
  console.log(`memory ${++samples}: ${heapUsed} ${rss};`);
});
