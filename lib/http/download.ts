/** A file to save, never a page to show. Only letters and digits of `name` reach the header. */
export function download(body: BodyInit, type: string, name: string, extension: string): Response {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "chat";
  const file = encodeURIComponent(`${[...words].slice(0, 60).join("")}.${extension}`);
  const disposition = `attachment; filename="${file.replace(/(%\w\w)+/g, "_")}"; filename*=UTF-8''${file}`;
  return new Response(body, {
    headers: { "Content-Type": type, "Content-Disposition": disposition, "Cache-Control": "no-store" },
  });
}
