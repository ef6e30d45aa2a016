import { lineParts, type Reading } from "./parts";

export function textReading(name: string, text: string): Reading {
  const parts = lineParts(text.replace(/\r\n?/g, "\n").replaceAll("\0", ""), /\.[ct]sv$/i.test(name));
  return { mediaType: "text/plain", parts, notes: [] };
}
