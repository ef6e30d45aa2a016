import { db } from "@/lib/db/client";
import { isImage } from "@/lib/protocol/attachment-limits";
import { notFound } from "@/lib/protocol/error";
import { contentOf } from "./store";

type Place = { id: string; userId: string; conversationId: string | null };

/** The one rule for who may read a file. */
async function mayReadAttachment(userId: string, attachment: Place): Promise<boolean> {
  if (attachment.userId === userId) return true;
  // Otherwise it must have been sent with a turn that a shared link shows.
  const shown = await db().$queryRaw<unknown[]>`
    SELECT 1 FROM "Share" s
    JOIN "User" owner ON owner.id = ${attachment.userId} AND owner.banned IS NOT TRUE
    JOIN "Attempt" a ON a.id = ANY(s."attemptIds") JOIN "Turn" t ON t.id = a."turnId"
    WHERE s."conversationId" = ${attachment.conversationId}::uuid
      AND t.attachments::jsonb @> ${JSON.stringify([{ id: attachment.id }])}::jsonb LIMIT 1`;
  return shown.length > 0;
}

/** Only a raster image is shown. All else is a download of no type, so that SVG and HTML never run as our origin. */
export async function serveAttachment(userId: string, id: string, cachedTag: string | null): Promise<Response> {
  const attachment = await db().attachment.findUnique({ where: { id }, omit: { data: true, text: true } });
  if (!attachment || !(await mayReadAttachment(userId, attachment))) throw notFound("attachment");

  const image = isImage(attachment);
  const filename = encodeURIComponent(attachment.name).replace(/['()*]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const headers = {
    "Content-Type": image ? attachment.mediaType : "application/octet-stream",
    "Content-Disposition": `${image ? "inline" : "attachment"}; filename*=UTF-8''${filename}`,
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    // The content never changes, but the right to it can, so the browser asks every time.
    "Cache-Control": "private, no-cache",
    ETag: `"${id}"`,
  };
  if (cachedTag === headers.ETag) return new Response(null, { status: 304, headers });
  return new Response(contentOf(attachment), { headers: { ...headers, "Content-Length": String(attachment.size) } });
}
