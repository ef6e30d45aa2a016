import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { config } from "@/lib/config";
import { SetupError } from "@/lib/config/setup-error";
import { scenarios } from "../scenarios";
import { serveFaults } from "./server";

export async function faults(): Promise<void> {
  const { PORT, HOLDFAST_DEMO_DELAY_MS } = config().settings;
  const server = await serveFaults({
    port: PORT,
    delayMs: HOLDFAST_DEMO_DELAY_MS,
    onRequest: ({ api, model, did, show }) =>
      console.log(`\n${model} (${api})\n  What happened:          ${did}\n  A correct client shows: ${show}`),
  }).catch(({ message }) => {
    throw new SetupError(`Cannot listen on port ${PORT} (${message}). Set PORT to another.`);
  });
  const { port } = server.address() as AddressInfo;
  console.log(`A simulated provider that fails on purpose is at http://127.0.0.1:${port}/v1`);
  console.log("Give your app that address, any key, and one of these as its model:\n");
  for (const { id, title } of scenarios) console.log(`  ${id.padEnd(24)}${title}`);
  await once(server, "close");
}
