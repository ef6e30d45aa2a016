import { isImage } from "@/lib/protocol/attachment-limits";
import { notFound } from "@/lib/protocol/error";
import { readableAttachment } from "./access";
import { readPicture } from "./images";
import { contentOf } from "./store";

/** Only a raster image is shown. All else is a download of no type, so that SVG and HTML never run as our origin. */
export async function serveAttachment(userId: string, id: string, cachedTag: string | null): Promise<Response> {
  const file = await readableAttachment(userId, id);
  const image = isImage(file);
  const filename = encodeURIComponent(file.name).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const headers = {
    ...safeHeaders(id),
    "Content-Type": image ? file.mediaType : "application/octet-stream",
    "Content-Disposition": `${image ? "inline" : "attachment"}; filename*=UTF-8''${filename}`,
  };
  if (cachedTag === `"${id}"`) return new Response(null, { status: 304, headers });
  return new Response(contentOf(file), { headers: { ...headers, "Content-Length": String(file.size) } });
}

export async function servePicture(
  userId: string,
  id: string,
  part: number,
  cachedTag: string | null,
): Promise<Response> {
  await readableAttachment(userId, id);
  if (cachedTag === `"${id}"`) return new Response(null, { status: 304, headers: safeHeaders(id) });
  const picture = await readPicture(id, part);
  if (!picture) throw notFound("picture");
  return new Response(Buffer.from(picture.data), {
    headers: { ...safeHeaders(id), "Content-Type": picture.mediaType },
  });
}

function safeHeaders(id: string): Record<string, string> {
  return {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    // The content never changes, but the right to it can, so the browser asks every time.
    "Cache-Control": "private, no-cache",
    ETag: `"${id}"`,
  };
}
