import { formatFromBytes } from "./anydoc";
import { OfficeZip } from "./office-zip";
import { type Reading, Unreadable } from "./parts";

const refusals = {
  ppt: "is a PowerPoint 97 file, whose slides cannot be told apart. Save it as PPTX.",
  epub: "is an EPUB file, which cannot be attached. Save it as a PDF.",
  zip: "is a ZIP file, which cannot be attached. Attach the files in it.",
  other: "is not a Word or Excel file, or is damaged. Save an Outlook message as EML, and anything else as a PDF.",
};

export async function readOffice(data: Buffer): Promise<Reading> {
  const zip = data.toString("latin1", 0, 2) === "PK" ? new OfficeZip(data) : undefined;
  // Office keeps a locked DOCX, XLSX or PPTX in a file of the old kind. OpenDocument says so in its manifest.
  const isLocked = zip
    ? zip.read(/^META-INF\/manifest\.xml$/)["META-INF/manifest.xml"]?.includes("encryption-data")
    : data.includes("EncryptedPackage", 0, "utf16le");
  if (isLocked) throw new Error("encrypted");
  const format = formatFromBytes(data);
  if (format === "xlsx" || format === "ods") return (await import("./sheets")).readSheets(data, format, zip);
  if (zip && (format === "pptx" || format === "odp")) return (await import("./slides")).readSlides(zip, format);
  if (zip && format === "docx") return (await import("./word")).readDocx(zip);
  if (zip && format === "odt") return (await import("./word")).readOdt(zip);
  if (format === "doc") return (await import("./word")).readDoc(data);
  if (format === "rtf") return (await import("./word")).readRtf(data);
  const kind = format === "ppt" || format === "epub" ? format : zip ? "zip" : "other";
  throw new Unreadable(refusals[kind], "unsupported_file");
}
