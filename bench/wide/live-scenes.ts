import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "@/e2e/chaos/random";
import type { Client } from "@/lib/testing/client";
import type { Exchange } from "@/lib/testing/provider";
import { appears } from "../browser/chromium";
import { quantile } from "../statistics";
import { type Sample, scene, timed, type World } from "./scene";
import { deltasOf, prose } from "./text";

const lastWord = "Finis";

type Live = { id: string; exchange: Exchange };

/** A live answer of `count` deltas, all of them stored. */
async function liveAnswer({ client, provider }: World, count: number): Promise<Live> {
  const { id } = await client.ask("Tell me everything.");
  const exchange = await provider.next();
  for (const delta of deltasOf(prose(new Random("answer"), count * 4)).slice(0, count - 1)) exchange.text(delta);
  exchange.text(lastWord);
  await catchUp(client, id);
  return { id, exchange };
}

/** Reads from the start up to `lastWord`, and gives its seq. */
async function catchUp(client: Client, id: string): Promise<number> {
  for await (const { delta, seq } of client.events(id)) if (delta?.endsWith(lastWord)) return seq;
  throw new Error("The stream ended before the answer's last word.");
}

/** The median time from the model's sending a delta to the last watcher's having it. */
async function watch(world: World, through: Client): Promise<Sample> {
  const { id, exchange } = await liveAnswer(world, 1);
  const seq = await catchUp(through, id);
  const watchers = Array.from({ length: world.size }, () => through.events(id, seq));
  const delays: number[] = [];
  const random = new Random("pauses");
  while (delays.length < 15) {
    // A model keeps no time with the server's commits and polls.
    await sleep(random.between(0, 40));
    const { ms } = await timed(async () => {
      exchange.text("word");
      for (const { value } of await Promise.all(watchers.map((watcher) => watcher.next()))) {
        assert.equal(value.delta, "word");
      }
    });
    delays.push(ms);
  }
  exchange.finish();
  await Promise.all(watchers.map((watcher) => watcher.return(null)));
  return { ms: quantile(delays, 0.5) };
}

export const liveScenes = [
  scene({
    unit: "deltas",
    usual: 2000,
    prepare: (world) => liveAnswer(world, world.size),
    cases: {
      "resume a live answer from its start": ({ client }, { id }) => timed(() => catchUp(client, id)),
      "resume a live answer, in the browser": async ({ client, page }) => {
        const [{ id }] = (await client.get("/api/conversations")).conversations;
        return timed(() =>
          page.goto(`/c/${id}`, { waitUntil: "commit" }).then(() => appears(page, "[data-attempt]", lastWord)),
        );
      },
      "end a long answer": async (world) => {
        const { id, exchange } = await liveAnswer(world, world.size);
        const events = world.client.events(id, await catchUp(world.client, id));
        return timed(async () => {
          exchange.finish();
          for await (const _event of events);
        });
      },
    },
  }),

  scene({
    unit: "watchers",
    usual: 5,
    prepare: async ({ app, client }) => client.on((await app.replica()).url),
    cases: {
      "watch, delay of a delta": (world) => watch(world, world.client),
      "watch through another replica, delay of a delta": watch,
    },
  }),

  scene({
    unit: "rounds",
    usual: 10,
    cases: {
      "tool rounds": ({ client, provider, size }) => {
        let round = 0;
        provider.onRequest((exchange) =>
          (++round < size ? exchange.call("list_invoices", {}) : exchange.text("There are none.")).finish(),
        );
        return timed(async () => {
          const { toolCalls } = await client.ended((await client.ask("Keep looking.")).id);
          assert.equal(toolCalls.filter(({ state }: { state: string }) => state === "succeeded").length, size - 1);
        });
      },
    },
  }),
];
