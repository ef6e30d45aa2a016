import type { ResponsesEvent } from "./events";

/**
 * The deltas of one kind as they were sent, to compare with the provider's own repetition of them. A repetition
 * that goes further supplies the rest. An empty one proves nothing.
 */
export class TextCheck {
  private whole = "";
  /** How much of it `.done` events have repeated. */
  private confirmed = 0;
  private last: ResponsesEvent | undefined;
  private readonly confirmedParts = new Set<string>();

  constructor(private readonly emit: (delta: string) => void) {}

  add(event: ResponsesEvent): void {
    this.last = event;
    this.append(event.delta as string);
  }

  matchesPart(event: ResponsesEvent, text = ""): boolean {
    const part = partOf(event);
    if (!text || this.confirmedParts.has(part)) return true;
    this.confirmedParts.add(part);
    const unconfirmed = this.whole.slice(this.confirmed);
    // The next part may have begun before this one was closed.
    const overtaken = this.last && partOf(this.last) !== part && unconfirmed.startsWith(text);
    if (!overtaken && !this.extend(unconfirmed, text)) return false;
    this.confirmed += text.length;
    return true;
  }

  matchesWhole(text: string): boolean {
    return text === "" || this.extend(this.whole, text);
  }

  private extend(ours: string, theirs: string): boolean {
    if (!theirs.startsWith(ours)) return false;
    this.append(theirs.slice(ours.length));
    return true;
  }

  private append(delta: string): void {
    if (typeof delta !== "string") throw new TypeError("A delta has no text.");
    this.emit(delta);
    this.whole += delta;
  }
}

function partOf(event: ResponsesEvent): string {
  return `${event.output_index ?? event.item_id} ${event.content_index ?? 0}`;
}
