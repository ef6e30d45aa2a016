import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { utils, write } from "@e965/xlsx";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import iconv from "iconv-lite";
import sharp from "sharp";
import { expect, test } from "vitest";
import { maxTextBytes, megabyte } from "@/lib/protocol/attachment-limits";
import { pdf, png, sample, scannedPage } from "@/lib/testing/files";
import { pageText } from "./reader/pdf-text";
import { recognise } from "./recognise";

async function read(name, data = sample(name)) {
  const reading = await recognise(name, Buffer.from(data));
  const places = reading.parts.map(({ place }) => place);
  return { ...reading, places, text: reading.parts.map(({ text }) => text).join(""), note: reading.notes.join(" ") };
}

const text = "BMW;Köln\n雪;🙂\n";

test.each([
  text,
  `\uFEFF${text}`,
  text.replaceAll("\n", "\r\n"),
  text.replaceAll("\n", "\r"),
  text.replace(";", "\0;"),
])("%j reads as the clean text does, whatever its name says", async (saved) => {
  const reading = await read("a.png", saved);
  expect([reading.mediaType, reading.text, reading.encoding]).toEqual(["text/plain", text, undefined]);
});

test.each([
  ["utf-16", text, /UTF-16/i],
  ["utf-16le", "name\tberth\nTern\t4\n", /UTF-16/i],
  ["windows-1252", "Boot;Gebühr\nMöwe;340,50 €\nKüstenjäger;12 €\n", /1252/],
  ["windows-1251", "Судно;Причал\nЧайка;Северный\n", /1251/],
  ["shift_jis", "船名,係留場所\nかもめ丸,北の桟橋\n", /932/],
  ["gbk", "船名,停泊位置\n海鸥号,北边的码头\n", /GB/],
])("text in %s is read, and the guess is named", async (encoding, saved, named) => {
  const reading = await read("a.csv", iconv.encode(saved.replaceAll("\n", "\r\n"), encoding));
  expect(reading).toMatchObject({ text: saved, encoding: expect.stringMatching(named) });
});

test("a long text is cut into parts that add up to it, and a CSV's header leads each", async () => {
  const long = `id,name\n${"1,Tern\n".repeat(500)}${"🙂".repeat(3000)}`;
  const { parts, text, places } = await read("a.csv", long);
  expect(text).toBe(long);
  expect(places.slice(0, 3)).toEqual(["lines 1–357", "lines 358–501", "line 502"]);
  expect(parts.slice(1).filter(({ text, lead }) => !text.isWellFormed() || lead !== "id,name\n")).toEqual([]);
});

test.each(["rules.docx", "rules.odt", "rules-final.doc", "rules-final.rtf"])(
  "%s keeps its numbering and its table",
  async (name) => {
    const { text, places, note } = await read(name);
    expect(places.slice(0, 4)).toEqual(["1 Berths", "1.1 Notice", "1.2 Fees", "2 Storms"]);
    expect(text).toContain("given up with fourteen days’ notice.\n");
    expect(text).toContain("| 12 m | €340 |");
    if (name.endsWith(".rtf")) expect(note).toBe("Left out: comments and page headers and footers.");
    else expect(text).toMatch(/Draft for the harbour board.*# Comments.*Check this with the insurer/s);
  },
);

test("a DOC with a tracked deletion is read without it, and says what that costs", async () => {
  const { text, note } = await read("rules.doc");
  expect(text).toContain("given up with fourteen days");
  expect(note).toContain("read as plain text");
});

test("a DOCX's hidden text is left out, and a level that only a style gives is kept", async () => {
  const files = unzipSync(sample("rules.docx"));
  const change = (name, from, to) =>
    Object.assign(files, { [name]: strToU8(strFromU8(files[name]).replace(from, to)) });
  change("word/numbering.xml", /<w:pStyle[^>]*>/g, "");
  change("word/document.xml", /<w:numPr>.*?<\/w:numPr>/g, "");
  change(
    "word/document.xml",
    "<w:t>Lines",
    "<w:t></w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r><w:r><w:t>Lines",
  );
  const { text, places, note } = await read("a.docx", zipSync(files));
  expect(places.slice(0, 4)).toEqual(["1 Berths", "1.1 Notice", "1.2 Fees", "2 Storms"]);
  expect(text).not.toContain("secret");
  expect(note).toContain("Left out: hidden text.");
});

test.each(["fees.xlsx", "fees.ods", "fees.xls"])("%s reads as it is shown, and names what is hidden", async (name) => {
  const { text, places, note } = await read(name);
  expect(places).toEqual(["Fees, rows 1–4"]);
  expect(text).toContain("[Sheet: Fees]\n| row | A | B | C | D | F |");
  expect(text).toContain("| 2 | Tern | 7310865004703 | 09.04.2026 | 17.5% | 0.3 |\n| 4 | Auk | 00912345678901234567 |");
  expect(text).not.toContain("secret");
  expect(note).toBe("Left out: the hidden sheet “Wages”, 1 hidden row, 1 hidden column and 1 comment.");
});

test("a date is never a serial number, a stray cell costs nothing, and a formula with no result is owned up to", async () => {
  const date = (z) => ({ t: "n", v: 46121, z });
  const sheet = {
    "!ref": "A1:C9000",
    A1: date("dd.mm.yyyy"),
    B1: date("m/d/yy"),
    C1: { t: "n", f: "1+1" },
    C9000: { t: "s", v: "a|b" },
  };
  const { text, note } = await read("a.xlsx", write(utils.book_new(sheet, "Dates"), { type: "buffer" }));
  expect(text).toContain("| 1 | 2026-04-09 | 2026-04-09 |  |\n| 9000 |  |  | a\\|b |");
  expect(note).toBe("Left out: 1 formula with no saved result.");
});

test.each(["briefing.pptx", "briefing.odp"])("%s keeps its slides' numbers and notes", async (name) => {
  const { text, places, note } = await read(name);
  expect(places).toEqual(["slide 1", "slide 2", "slide 3", "slide 4"]);
  expect(text).toMatch(/^\[Slide 1]\nDredging.*Speaker notes:\n> Thank the pilots.*\[Slide 4]\nCosts\n\n$/s);
  expect(text).not.toContain("secret");
  expect(note).toBe("Left out: 1 hidden slide.");
});

test("an email gives its headers and its words, and names its attached files", async () => {
  const email = [
    "From: office@example.com",
    "Subject: =?ISO-8859-1?Q?Geb=FChr?=",
    'Content-Type: multipart/mixed; boundary="b"\r\n\r\n--b',
    "Content-Type: text/html\r\n\r\n<style>p {}</style><p>Due in <b>May</b>.</p>\r\n--b",
    'Content-Disposition: attachment; filename="bill.pdf"\r\n\r\n%PDF\r\n--b--',
  ];
  expect(await read("a.eml", email.join("\r\n"))).toMatchObject({
    text: "From: office@example.com\nSubject: Gebühr\n\nDue in May.",
    note: "Left out: its attached files (“bill.pdf”).",
  });
});

test("a PDF is read page by page, with what its form holds, and a page without text becomes a picture", async () => {
  const annotations = "<</Subtype/Widget/FT/Tx/T(f1)/V(340)/Rect[90 696 200 714]>>";
  expect((await read("a", pdf(["Fee:"], { annotations }))).text).toMatch(/Fee: +\[340]/);

  const { parts, text, note } = await read("a", pdf(["Total: 12", scannedPage, ""]));
  expect(text).toBe(
    "[Page 1]\nTotal: 12\n\n[Page 2]\n(This page is a picture.)\n\n[Page 3]\n(This page is blank.)\n\n",
  );
  expect(parts.map(({ imageType }) => imageType)).toEqual([undefined, "image/jpeg", undefined]);
  expect(note).toBe("Given as pictures, which are not searched: 1 page without text.");
});

test("a PDF's predefined character maps are read", async () => {
  const descendant =
    "/Subtype/CIDFontType0/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)>>/FontDescriptor<</FontName/STSong>>";
  const font = `/Subtype/Type0/Encoding/UniGB-UCS2-H/DescendantFonts[<<${descendant}>>]`;
  expect((await read("a", pdf(["\\156\\057\\123\\343"], { font }))).text).toContain("港口");
});

test("letters drawn from the left are read from the right, but for a number, and a figure stays under its column", () => {
  const line = (...runs) =>
    runs.map(([text, x]) => ({ text, x, y: 0, width: 6, height: 12, rtl: /[^\w ]/.test(text) }));
  const arabic = line(["4", 0], ["0", 6], [" ", 12], ["ﺮ", 18], ["ﺤ", 24], ["ﺑ", 30]);
  expect(pageText([arabic], [])).toBe("بحر 40");
  expect(pageText([line(["a", 0], ["b", 55]), line(["c", 0], ["d", 110])], [])).toBe(
    `a${" ".repeat(9)}b\nc${" ".repeat(19)}d`,
  );
});

test("an image goes upright as a JPEG unless it is a plain PNG or JPEG, and without its camera's data", async () => {
  const wide = () => sharp({ create: { width: 40, height: 20, channels: 3, background: "teal" } });
  const sent = async (image) => sharp((await read("a", await image.toBuffer())).parts[0].image).metadata();
  const turned = await sent(wide().withMetadata({ orientation: 6 }).jpeg());
  expect([turned.width, turned.height, turned.exif]).toEqual([20, 40, undefined]);
  expect(await sent(wide().webp())).toMatchObject({ format: "jpeg", width: 40 });
  expect((await read("a", png)).parts).toEqual([{ place: "the image", text: "", imageType: "image/png" }]);
});

const lock = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${"1".repeat(64)}>/U<${"2".repeat(64)}>>>`;
const bomb = Buffer.from(zipSync({ "word/document.xml": randomBytes(300_000) }));
bomb.writeUInt32LE(250 * megabyte, bomb.indexOf("PK\x01\x02") + 24);

test.each([
  ["nothing", Buffer.from("\uFEFF\r\n"), "is empty"],
  ["an archive", gzipSync(text), "is a GZ file"],
  ["a zip", zipSync({ a: strToU8(text) }), "is a ZIP file"],
  ["a zip bomb", bomb, "unpacks to more than 200 MB"],
  ["too much text", Buffer.alloc(maxTextBytes + 1, "a"), "at most 4 MB"],
  ["a damaged image", png.subarray(0, 45), "is damaged"],
  ["a damaged PDF", pdf(["Hello"]).subarray(0, 60), "is damaged"],
  ["a locked PDF", pdf(["Hello"], { trailer: lock }), "password"],
  [
    "a locked workbook",
    Buffer.concat([sample("fees.xls").subarray(0, 8), Buffer.from("EncryptedPackage", "utf16le")]),
    "password",
  ],
  ["a cut DOCX", sample("rules.docx").subarray(0, 3000), "is damaged"],
  ["a cut RTF file", sample("rules-final.rtf").subarray(0, 6000), "is cut short"],
  ["an RTF file with a tracked deletion", sample("rules.rtf"), "RTF file with tracked deletions"],
])("%s is refused by name and cause", async (_kind, data, cause) => {
  await expect(read("a.txt", data)).rejects.toThrow(new RegExp(`^“a.txt” .*${cause}`));
});

test("a small PDF that unpacks into gigabytes is stopped by either limit", async () => {
  const data = pdf(["a"], { padding: 10 * megabyte, repeat: 400 });
  await expect(recognise("a", data, { maxMemoryBytes: 150 * megabyte })).rejects.toThrow("too much memory");
  await expect(recognise("a", data, { maxMs: 1 })).rejects.toThrow("too long");
});
