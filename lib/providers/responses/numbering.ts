import type { ResponsesEvent } from "./events";

/** Follows `sequence_number`. The first number seen is the base. */
export class Numbering {
  private base: number | undefined;
  /** What each number stood for, to tell a repeated event from a server whose numbers mean nothing. */
  private seen: (string | undefined)[] | undefined = [];

  get expected(): number {
    return (this.base ?? 0) + (this.seen?.length ?? 0);
  }

  place(event: ResponsesEvent): "next" | "repeat" | "gap" {
    const number = event.sequence_number;
    if (!this.seen || typeof number !== "number") return "next";
    this.base ??= number;
    if (number > this.expected) return "gap";
    const mark = event.delta ?? `${event.type} ${event.output_index}`;
    if (number === this.expected) this.seen.push(mark);
    else if (this.seen[number - this.base] === mark) return "repeat";
    else this.seen = undefined;
    return "next";
  }
}
