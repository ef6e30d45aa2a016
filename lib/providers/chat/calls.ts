import { stringify } from "lossless-json";
import type { DraftCall, Output } from "../decode/output";
import type { Fragment } from "./events";

type Entry = { call: DraftCall; extraContent?: unknown };

/** Joins fragments into calls. An index may be missing, negative or shared, and an id missing, empty or repeated. */
export class Calls {
  readonly entries: Entry[] = [];
  private readonly byIndex = new Map<number | undefined, Entry>();

  constructor(private readonly output: Output) {}

  add(fragment: Fragment): void {
    const entry = this.entryFor(fragment);
    const { call } = entry;
    const { name, arguments: text } = fragment.function ?? {};
    call.id ||= this.output.count(fragment.id ?? "");
    call.name ||= this.output.count(name ?? "");
    if (text) call.arguments += this.output.count(typeof text === "string" ? text : String(stringify(text)));
    if (fragment.extra_content) entry.extraContent = fragment.extra_content;
  }

  private entryFor({ index, id, function: given }: Fragment): Entry {
    const current = index == null ? this.entries.at(-1) : this.byIndex.get(index);
    if (current) {
      // With neither index nor id, only a second name tells that another call begins.
      const another = id
        ? current.call.id && id !== current.call.id
        : index == null && given?.name && current.call.name;
      if (!another) return current;
    }
    const entry = { call: this.output.openCall() };
    this.entries.push(entry);
    this.byIndex.set(index, entry);
    return entry;
  }
}
