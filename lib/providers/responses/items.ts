import { type DraftCall, itemSize, type Output } from "../decode/output";
import type { Item, Part, ResponsesEvent } from "./events";

const readable = new Set<unknown>(["message", "reasoning", "function_call"]);

export function messageParts(items: Item[]): Part[] {
  return items.flatMap((item) => (item.type === "message" ? (item.content ?? []) : []));
}

/** A response's output items: its function calls as they grow, and the finished items that go back with them. */
export class Items {
  finished: Item[] = [];
  /** Servers name a call by its place, its item id or its call id, and not always by the same one. */
  private readonly calls = new Map<unknown, DraftCall>();

  constructor(private readonly output: Output) {}

  added({ item = {}, output_index }: ResponsesEvent): void {
    this.output.size += itemSize;
    if (item.type === "function_call") this.update(this.open(item, output_index), item.arguments);
    else if (!readable.has(item.type)) this.output.unsupported(item.type);
  }

  done({ item = {}, output_index }: ResponsesEvent): void {
    this.output.size += itemSize + (item.encrypted_content?.length ?? 0);
    this.finished.push(item);
    this.close(item, output_index);
  }

  arguments({ output_index, item_id, delta, arguments: whole }: ResponsesEvent): void {
    const call = this.calls.get(output_index) ?? this.calls.get(item_id);
    if (!call) this.output.skip();
    else if (delta) call.arguments += this.output.count(delta);
    else this.update(call, whole);
  }

  /** The terminal event lists every item again. It is the only source when a server sent no item events. */
  listed(items: Item[]): void {
    if (this.finished.length > 0) return;
    this.finished = items;
    for (const [index, item] of items.entries()) this.close(item, index);
  }

  private close(item: Item, index: number | undefined): void {
    if (!readable.has(item.type)) this.output.unsupported(item.type);
    if (item.type !== "function_call") return;
    const known = this.calls.get(index) ?? this.calls.get(item.id) ?? this.calls.get(item.call_id);
    const call = known ?? this.open(item, index);
    call.id = this.output.count(item.call_id ?? call.id);
    call.name = this.output.count(item.name ?? call.name);
    call.cut = item.status === "incomplete";
    this.update(call, item.arguments);
  }

  private open(item: Item, index: number | undefined): DraftCall {
    const call = this.output.openCall(item.call_id ?? "", item.name ?? "");
    for (const key of [index, item.id, item.call_id]) if (key != null) this.calls.set(key, call);
    return call;
  }

  private update(call: DraftCall, whole: string | undefined): void {
    if (whole && whole !== call.arguments) call.arguments = this.output.count(whole);
  }
}
