import iconv from "iconv-lite";
import jschardet from "jschardet";
import { type Reading, Unreadable } from "./parts";
import { textReading } from "./text";

/** What Windows saves in. Offered every encoding that it knows, the detector guesses wrongly more often. */
const detectEncodings = [
  ...["1250", "1251", "1252", "1253", "1254", "1255", "1256"].map((page) => `windows-${page}`),
  ...["cp932", "gb18030", "big5", "cp949", "utf-16", "utf-16-le", "utf-16-be"],
];

/** Text that is not in UTF-8. */
export function readLegacyText(name: string, data: Buffer): Reading {
  const { encoding } = jschardet.detect(data, { detectEncodings });
  if (!encoding) {
    throw new Unreadable("is of no kind that can be attached. If it is text, save it as UTF-8.", "unsupported_file");
  }
  const text = iconv.decode(data, encoding);
  const notes = text.includes("\uFFFD") ? ["Some characters could not be read. Save it as UTF-8."] : [];
  return { ...textReading(name, text), encoding, notes };
}
