import { setImmediate } from "node:timers/promises";
import { once } from "@/lib/config/once";

const sliceMs = 10;

/** One for all loops, because many short ones in a row hold the event loop as long as one long one does. */
const slice = once("import.slice", () => ({ start: 0 }));

/** For a loop whose length a file decides: it lets live answers and other requests run every few milliseconds. */
export async function* paced<T>(items: Iterable<T>): AsyncGenerator<T> {
  for (const item of items) {
    if (performance.now() - slice().start > sliceMs) {
      await setImmediate();
      slice().start = performance.now();
    }
    yield item;
  }
}

/** `text.replace` with a global pattern, which may match millions of times. */
export async function pacedReplace(
  text: string,
  pattern: RegExp,
  replacement: (match: RegExpExecArray) => string | Promise<string>,
): Promise<string> {
  let result = "";
  let end = 0;
  for await (const match of paced(text.matchAll(pattern))) {
    result += text.slice(end, match.index) + (await replacement(match));
    end = match.index + match[0].length;
  }
  return result + text.slice(end);
}
