import { DOMParser, type Document, type Element, XMLSerializer } from "@xmldom/xmldom";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { megabyte } from "@/lib/protocol/attachment-limits";
import { Unreadable } from "./parts";

const maxUnpackedBytes = 200 * megabyte;

/** A modern Office or OpenDocument file, for what the converter does not tell. Only its XML is unpacked. */
export class OfficeZip {
  readonly names: string[] = [];

  constructor(readonly data: Buffer) {
    let bytes = 0;
    unzipSync(data, {
      filter: ({ name, originalSize }) => {
        this.names.push(name);
        bytes += originalSize;
        return false;
      },
    });
    if (bytes > maxUnpackedBytes) {
      throw new Unreadable(
        `unpacks to more than ${maxUnpackedBytes / megabyte} MB. Attach it in smaller parts.`,
        "too_large",
      );
    }
  }

  has(pattern: RegExp): boolean {
    return this.names.some((name) => pattern.test(name));
  }

  /** By name. */
  read(pattern: RegExp): Files {
    const files = unzipSync(this.data, { filter: ({ name }) => pattern.test(name) });
    return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)]));
  }

  /** All but its pictures and embedded files. */
  xml(): Files {
    return this.read(/\.(xml|rels)$|^mimetype$/);
  }
}

export type Files = Record<string, string>;

/** The converter takes only a whole file, so one that was mended is packed again. */
export function pack(files: Files): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), { level: 0 });
}

export function writeXml(xml: Document): string {
  return new XMLSerializer().serializeToString(xml);
}

export function parseXml(source = ""): Document {
  return new DOMParser().parseFromString(source, "text/xml");
}

/** By local name, since a file may choose its own prefixes. */
export function elements(parent: Document | Element, name: string): Element[] {
  return [...parent.getElementsByTagNameNS("*", name)];
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return [...(element?.attributes ?? [])].findLast(({ localName }) => localName === name)?.value;
}
