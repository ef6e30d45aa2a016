import { createParser } from "eventsource-parser";

/** In characters. A terminal Responses event repeats the whole output, so this is far above any delta. */
export const maxFrameSize = 16_000_000;

export type Frame = { event?: string; data: string };

/** Returns a function to feed with bytes. A frame that no blank line has ended is never delivered. */
export function createFramer(onFrame: (frame: Frame) => void, onOverflow: () => void): (bytes: Uint8Array) => void {
  const decoder = new TextDecoder();
  let overflowed = false;
  let afterCarriageReturn = false;
  const parser = createParser({
    maxBufferSize: maxFrameSize,
    onEvent: onFrame,
    onError(error) {
      // Older llama.cpp builds report a failure in a field of their own, which the standard would ignore.
      if (error.field === "error") onFrame({ event: "error", data: error.value ?? "" });
      if (error.type !== "max-buffer-size-exceeded") return;
      overflowed = true;
      onOverflow();
    },
  });

  return (bytes) => {
    let text = decoder.decode(bytes, { stream: true });
    if (overflowed || text === "") return;
    // The parser holds back a final CR in case an LF follows, which would lose the last frame of a CR-only stream.
    if (afterCarriageReturn && text[0] === "\n") text = text.slice(1);
    afterCarriageReturn = text.endsWith("\r");
    parser.feed(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
  };
}
