import { expect, test } from "vitest";
import { createFramer, maxFrameSize } from "./frames";

function framesOf(chunks: Uint8Array[]) {
  const frames = [];
  const feed = createFramer(
    ({ event, data }) => frames.push(event ? `${event}=${data}` : data),
    () => frames.push("overflow"),
  );
  for (const chunk of chunks) feed(chunk);
  return frames;
}

test.each([
  ["bytes are UTF-8", "data: 雪🙂\n\n", ["雪🙂"]],
  ["one leading BOM is dropped", "\uFEFFdata: a\n\n", ["a"]],
  ["a second BOM spoils its line", "\uFEFF\uFEFFdata: a\n\ndata: b\n\n\uFEFFdata: c\n\n", ["b"]],
  ["LF, CR and CRLF mix", "data: a\r\ndata: b\ndata: c\r\rdata: d\r\n\r\n", ["a\nb\nc", "d"]],
  ["a CR-only stream keeps its last frame", "data: a\r\rdata: b\r\r", ["a", "b"]],
  ["comments are ignored, even between data lines", `data: a\n:\0${"x".repeat(3000)}\ndata: b\n\n: c\n\n`, ["a\nb"]],
  ["empty data is a frame", "data:\n\ndata\ndata\n\n", ["", "\n"]],
  [
    "one space after the colon is removed",
    "data:a\n\ndata:  b\n\ndata:\tc\n\ndata: d: e\n\n",
    ["a", " b", "\tc", "d: e"],
  ],
  ["field names are exact", "Data: a\n data: b\ndata : c\nother: d\ndata: e\n\n", ["e"]],
  [
    "a name without data is forgotten",
    "event: x\n\ndata: a\n\nevent:\ndata: b\n\nevent: y\ndata: c\n\n",
    ["a", "b", "y=c"],
  ],
  ["NUL is kept in data", "data: a\0b\n\n", ["a\0b"]],
  ["id and retry change nothing", "id: 1\0\nretry: soon\ndata: a\n\nid\nretry: 5\n\n", ["a"]],
  ["an unterminated last frame is discarded", "data: a\n\ndata: b\n", ["a"]],
  ["an error field is a frame", 'error: {"code":500}\n\n', ['error={"code":500}']],
])("%s, however the bytes are split", (_, stream, expected) => {
  const bytes = Buffer.from(stream);
  expect(framesOf([bytes])).toEqual(expected);
  expect(framesOf(Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual(expected);
});

test.each(["x", "data: x\n"])("a frame of endless %j ends at the cap, and nothing follows", (piece) => {
  const chunk = Buffer.from(piece.replace("x", "x".repeat(4000)));
  const endless = Array(Math.ceil(maxFrameSize / 4000) + 5).fill(chunk);
  expect(framesOf([Buffer.from("data: a\n\ndata: "), ...endless, Buffer.from("\n\ndata: b\n\n")])).toEqual([
    "a",
    "overflow",
  ]);
});
