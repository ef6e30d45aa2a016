import { convert } from "html-to-text";
import PostalMime, { decodeWords } from "postal-mime";
import { leftOut, type Reading, sectionParts, Unreadable } from "./parts";

const shownHeaders = ["From", "To", "Cc", "Date", "Subject"];

export async function readEmail(data: Buffer): Promise<Reading> {
  const { headers, text, html = "", attachments } = await PostalMime.parse(data);
  const lines = shownHeaders.flatMap((name) =>
    headers.filter(({ key }) => key === name.toLowerCase()).map(({ value }) => `${name}: ${decodeWords(value)}`),
  );
  if (lines.length === 0) throw new Unreadable("is not an email: it has no sender, date or subject.");

  const selectors = [
    { selector: "table", format: "dataTable", options: { uppercaseHeaderCells: false } },
    { selector: "img", format: "skip" },
  ];
  const body = text?.trim() || convert(html, { wordwrap: false, selectors });
  const names = attachments.map(({ filename }) => `“${filename ?? "unnamed"}”`);
  return {
    mediaType: "message/rfc822",
    parts: sectionParts("the message", `${lines.join("\n")}\n\n${body.replaceAll("\r\n", "\n")}`),
    notes: leftOut([names.length > 0 && `its attached files (${names.join(", ")})`]),
  };
}
