import { setTimeout as sleep } from "node:timers/promises";
import type { Exchange } from "@/lib/testing/provider";
import { readAnswer } from "./client";
import type { Testbed } from "./load";
import type { Server } from "./targets";

/** Each strikes once the client has seen "One two ". The whole answer would have gone on with "three four". */
const faults: Record<string, (exchange: Exchange, server: Server) => unknown> = {
  "end of body": (exchange) => exchange.end(),
  "a sequence gap": (exchange) => [exchange.writer.text("three "), exchange.text("four").finish("completed", 4)],
  "a bad frame": (exchange) =>
    exchange
      .raw(...exchange.writer.text("three ").map((frame) => frame.replace("}", "")))
      .text("four")
      .finish("completed", 4),
  "kill -9": (_exchange, server) => server.crash(),
};

/** What the server has stored after each fault, by the fault's name. */
export async function storedAfterFaults(
  { model: { provider } }: Testbed,
  server: Server,
): Promise<Record<string, string>> {
  const results: Record<string, string> = {};
  provider.onRequest();
  for (const [name, strike] of Object.entries(faults)) {
    const chat = await server.newChat(0);
    const seen = Promise.withResolvers<void>();
    const reading = readAnswer(chat.post("Count"), () => seen.resolve()).catch(() => {});
    const exchange = (await provider.next()).text("One two ");
    await seen.promise;
    await strike(exchange, server);
    await reading;
    // A peer saves after its stream has ended, and gives no sign when it has.
    await sleep(1000);
    const stored = await chat.stored();
    results[name] = stored ? `"${stored.text}", ${stored.status}` : "nothing";
  }
  return results;
}
