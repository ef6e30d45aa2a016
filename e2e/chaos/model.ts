import { setTimeout as sleep } from "node:timers/promises";
import type { Exchange } from "@/lib/testing/provider";
import type { Random } from "./random";
import type { Round } from "./records";

const REFUSALS: ((exchange: Exchange) => void)[] = [
  (exchange) => exchange.reply(503, { error: { message: "Overloaded" } }, { "retry-after": "0" }),
  (exchange) => exchange.reply(400, { error: { message: "Refused" } }),
  (exchange) => exchange.reply(200, "<html>Not an API</html>"),
  (exchange) => exchange.destroy(),
];

const BREAKS: ((exchange: Exchange) => void)[] = [
  (exchange) => exchange.end(),
  (exchange) => exchange.destroy(),
  (exchange) => exchange.finish("error"),
  (exchange) => exchange.finish("limit"),
  (exchange) => exchange.finish("unknown"),
  (exchange) => exchange.raw('data: {"type":"response.comp').end(),
  (exchange) => exchange.raw("data: {not json\n\n").end(),
];

/** A simulated model that often fails, and that asks for a side effect again in every attempt at a turn. */
export function unreliableModel(rounds: Round[], seed: Random): (exchange: Exchange) => Promise<void> {
  const requests = new Map<string, number>();
  return async (exchange) => {
    const history = JSON.stringify(exchange.body.messages ?? exchange.body.input);
    const [order = "", tool] = [...history.matchAll(/order-\d+-\d+-(\w+)/g)].at(-1) ?? [];
    requests.set(order, (requests.get(order) ?? 0) + 1);
    const random = seed.fork(`${order}/${requests.get(order)}`);
    const before = rounds[Number([...history.matchAll(/r(\d+)\.\d+ /g)].at(-1)?.[1])];
    const answersCall = before?.order === order && before.ending === "call";
    // Told of an error, models try again.
    const toldOfError = JSON.stringify((exchange.body.messages ?? exchange.body.input).at(-1)).includes("Timed out.");
    const calls = tool !== "none" && (!answersCall || toldOfError);

    const replica = Number(String(exchange.headers.authorization ?? exchange.headers["x-api-key"]).at(-1));
    const round: Round = { order, replica, text: "", ending: random.chance(25) ? "fault" : "unfinished" };
    const number = rounds.push(round) - 1;
    if (round.ending === "fault" && random.chance(25)) return random.pick(REFUSALS)(exchange);

    let open = true;
    void exchange.closed.then(() => (open = false));
    for (let word = 0, words = random.between(1, calls ? 4 : 14); word < words; word++) {
      const delta = `r${number}.${word} ${random.pick(["", "ha ", "ha ", "雪🙂", "\n"])}`;
      round.text += delta;
      exchange.text(delta);
      await sleep(random.between(0, 120));
      if (!open) return;
    }
    // Models reword their arguments, which gives the call a new key.
    if (calls) exchange.call(tool as string, { order, note: random.chance(25) ? "reworded" : "" });

    if (round.ending === "unfinished") {
      round.ending = calls ? "call" : "answer";
      exchange.finish();
    } else if (!random.chance(2)) random.pick(BREAKS)(exchange);
    // The rest hang, until the idle timeout.
  };
}
