import { posix } from "node:path";
import { toMarkdownBytes } from "./anydoc";
import { attribute, elements, type Files, type OfficeZip, pack, parseXml, writeXml } from "./office-zip";
import { leftOut, numberedParts, plural, type Reading } from "./parts";

// The converter runs all slides together. So it is given a copy of the file with a marker slide before each real one.

const marker = `slide${crypto.randomUUID().replaceAll("-", "")}`;

const formats = {
  pptx: { mediaType: "application/vnd.openxmlformats-officedocument.presentationml.presentation", mark: markPptx },
  odp: { mediaType: "application/vnd.oasis.opendocument.presentation", mark: markOdp },
};

export function readSlides(zip: OfficeZip, format: keyof typeof formats): Reading {
  const { mediaType, mark } = formats[format];
  const files = zip.xml();
  const hidden = mark(files);
  const [, ...slides] = toMarkdownBytes(pack(files), format).split(marker);
  if (slides.length !== hidden.length) throw new Error("A slide could not be read.");

  // Only a slide's notes come as a quotation.
  const labelled = (slide: string): string => slide.trim().replace(/^> /m, "Speaker notes:\n> ") || "(It has no text.)";
  const parts = slides.flatMap((slide, index) =>
    numberedParts("Slide", index + 1, hidden[index] ? "(It is hidden, and left out.)" : labelled(slide)),
  );
  const hiddenCount = hidden.filter(Boolean).length;
  const notes = leftOut([
    hiddenCount && plural(hiddenCount, "hidden slide"),
    (zip.has(/^ppt\/comments\//) || files["content.xml"]?.includes(":annotation")) && "comments",
    zip.has(/^(ppt\/media|Pictures)\//) && "pictures",
    zip.has(/^(ppt\/(charts|diagrams|embeddings)\/|Object)/) && "the drawing of charts and diagrams",
  ]);
  return { mediaType, parts, notes };
}

/** Adds the markers, and says of each slide whether it is hidden. */
function markPptx(files: Files): boolean[] {
  const [listPath, linksPath] = ["ppt/presentation.xml", "ppt/_rels/presentation.xml.rels"];
  const [list, links] = [parseXml(files[listPath]), parseXml(files[linksPath])];
  const linkById = new Map(elements(links, "Relationship").map((link) => [attribute(link, "Id"), link]));
  const hidden = elements(list, "sldId").map((slide, index) => {
    const link = linkById.get(slide.getAttribute("r:id") ?? "");
    if (!link) throw new Error("A slide is missing.");
    const id = `${marker}${index}`;
    const [markerSlide, markerLink] = [slide.cloneNode(false) as typeof slide, link.cloneNode(false) as typeof link];
    markerSlide.setAttribute("r:id", id);
    markerLink.setAttribute("Id", id);
    markerLink.setAttribute("Target", `slides/${id}.xml`);
    slide.parentNode?.insertBefore(markerSlide, slide);
    link.parentNode?.appendChild(markerLink);
    files[`ppt/slides/${id}.xml`] =
      `<sld xmlns="${slide.namespaceURI}" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><cSld><spTree>` +
      `<sp><txBody><a:p><a:r><a:t>${marker}</a:t></a:r></a:p></txBody></sp></spTree></cSld></sld>`;
    const path = posix.resolve("/ppt", attribute(link, "Target") ?? "").slice(1);
    return ["0", "false"].includes(attribute(elements(parseXml(files[path]), "sld")[0], "show") ?? "");
  });
  Object.assign(files, { [listPath]: writeXml(list), [linksPath]: writeXml(links) });
  return hidden;
}

function markOdp(files: Files): boolean[] {
  const content = parseXml(files["content.xml"]);
  const hiddenStyles = elements(content, "style")
    .filter((style) => attribute(elements(style, "drawing-page-properties")[0], "visibility") === "hidden")
    .map((style) => attribute(style, "name"));
  const hidden = elements(content, "page").map((page) => {
    const markerPage = parseXml(
      `<page xmlns="${page.namespaceURI}"><frame><text-box>` +
        `<p xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">${marker}</p></text-box></frame></page>`,
    );
    if (markerPage.documentElement)
      page.parentNode?.insertBefore(content.importNode(markerPage.documentElement, true), page);
    return hiddenStyles.includes(attribute(page, "style-name"));
  });
  files["content.xml"] = writeXml(content);
  return hidden;
}
