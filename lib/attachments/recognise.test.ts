import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { maxImageBytes, maxTextBytes, megabyte } from "@/lib/protocol/attachment-limits";
import { pdf, png } from "@/lib/testing/files";
import { readPdf } from "./pdf";
import { recognise } from "./recognise";

const unmappedFont =
  "/Subtype/Type0/Encoding/UniGB-UCS2-H/DescendantFonts[<</Subtype/CIDFontType0/FontDescriptor<</FontName/STSong>>>>]";
const text = "BMW;Köln\n雪;🙂\n";

test.each([text, `\uFEFF${text}`, text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r")])(
  "%j reads as the clean text does, whatever its name says",
  async (saved) => {
    expect(await recognise("a.png", Buffer.from(saved))).toEqual({ mediaType: "text/plain", text });
  },
);

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), "save it as UTF-8"],
  ["UTF-16 with no mark", Buffer.from("a,b", "utf16le"), "save it as UTF-8"],
  ["a Windows code page", Buffer.from("Köln", "latin1"), "save it as UTF-8"],
  ["a Windows code page that begins like a bitmap", Buffer.from("BMW;Köln", "latin1"), "save it as UTF-8"],
  ["nothing", Buffer.from("\uFEFF\r\n"), "is empty"],
  ["an archive", gzipSync(text), "is a GZ file"],
  ["too much text", Buffer.alloc(maxTextBytes + 1, "a"), "at most 4 MB"],
  ["too large an image", Buffer.concat([png], maxImageBytes + 1), "at most 3.5 MB"],
  ["a damaged PDF", pdf(["Hello"]).subarray(0, 60), "is damaged"],
  ["a PDF that needs a character map", pdf(["ab"], { font: unmappedFont }), "font that cannot be read"],
  ["a scan", pdf([""]), "probably a scan"],
  [
    "a locked PDF",
    pdf(["Hello"], {
      trailer: `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${"1".repeat(64)}>/U<${"2".repeat(64)}>>>`,
    }),
    "password",
  ],
])("%s is refused by name and cause", async (_kind, data, cause) => {
  await expect(recognise("a.txt", data)).rejects.toThrow(new RegExp(`^“a.txt” .*${cause}`));
});

test("a PDF is read page by page, and pages without text are owned up to", async () => {
  expect(await recognise("a", pdf(["Total: 12", ""]))).toEqual({
    mediaType: "application/pdf",
    text: "[Page 1]\nTotal: 12\n\n[Page 2]\n(This page has no text.)",
    warning: expect.stringContaining("no text on 1 of 2 pages"),
  });
});

test("a small PDF that unpacks into gigabytes is stopped by either limit", async () => {
  const data = pdf(["a"], { padding: 10 * megabyte, repeat: 400 });
  await expect(readPdf("a", data, { maxMemoryBytes: 150 * megabyte })).rejects.toThrow("too much memory");
  await expect(readPdf("a", data, { maxMs: 1 })).rejects.toThrow("too long");
});
