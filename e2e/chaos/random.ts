import { createHash } from "node:crypto";

/** Each actor draws from its own named sequence, so its choices do not depend on how the others were timed. */
export class Random {
  #draws = 0;

  constructor(private readonly name: string) {}

  fork(name: string | number): Random {
    return new Random(`${this.name}/${name}`);
  }

  /** From `min` up to, but not including, `max`. */
  between(min: number, max: number): number {
    const bits = createHash("sha256")
      .update(`${this.name}#${this.#draws++}`)
      .digest()
      .readUInt32BE();
    return min + Math.floor((bits / 2 ** 32) * (max - min));
  }

  chance(percent: number): boolean {
    return this.between(0, 100) < percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length)] as T;
  }
}
