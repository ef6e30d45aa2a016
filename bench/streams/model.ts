import { type Exchange, type MockProvider, startProvider } from "@/lib/testing/provider";

export const deltasPerSecond = 50;
export const deltaLength = 5;

const periodMs = 1000 / deltasPerSecond;
const words = "the quick brown foxes jump over lazy dogs while rain falls on tin roofs and old maps fade".split(" ");

/** One answer, as the model and the client both see it. They share a process, and so a clock. */
export type Answer = { prompt: string; deltas: number; sentAt: number[]; text: string };

/** A simulated model on a loopback socket. It starts each answer at once, and paces it at 50 deltas a second. */
export class PacedModel {
  #answers = new Map<string, Answer>();
  #speaking = new Map<Exchange, Answer>();
  #count = 0;

  private constructor(readonly provider: MockProvider) {
    setInterval(() => this.#tick(), 2).unref();
  }

  static async start(): Promise<PacedModel> {
    return new PacedModel(await startProvider());
  }

  /** Takes the provider's requests from now on. */
  listen(): void {
    this.provider.onRequest((exchange) => {
      this.provider.requests.length = 0;
      const prompt =
        JSON.stringify(exchange.body)
          .match(/question-\d+/g)
          ?.at(-1) ?? "";
      const answer = this.#answers.get(prompt);
      if (!answer) return exchange.reply(400, { error: "The benchmark did not ask this." });
      this.#answers.delete(prompt);
      this.#speaking.set(exchange, answer);
      this.#say(exchange, answer);
    });
  }

  expect(deltas: number): Answer {
    const answer = { prompt: `question-${++this.#count}`, deltas, sentAt: [], text: "" };
    this.#answers.set(answer.prompt, answer);
    return answer;
  }

  /** Brings every answer to a normal end with its next delta. */
  wrapUp(): void {
    for (const answer of [...this.#answers.values(), ...this.#speaking.values()]) answer.deltas = 0;
  }

  #tick(): void {
    const now = performance.now();
    for (const [exchange, answer] of this.#speaking) {
      if (now >= (answer.sentAt[0] ?? 0) + answer.sentAt.length * periodMs) this.#say(exchange, answer);
    }
  }

  #say(exchange: Exchange, answer: Answer): void {
    const delta = ` ${words[Math.floor(Math.random() * words.length)]}`.padEnd(deltaLength, "s").slice(0, deltaLength);
    answer.text += delta;
    answer.sentAt.push(performance.now());
    exchange.text(delta);
    if (answer.sentAt.length < answer.deltas) return;
    this.#speaking.delete(exchange);
    exchange.finish("completed", answer.sentAt.length);
  }
}
