import sharp from "sharp";
import { iconSvg } from "@/components/brand";

export const contentType = "image/png";

/** The icon on a phone's home screen. The manifest names it too. */
export default async function icon(): Promise<Response> {
  const png = await sharp(Buffer.from(iconSvg(0)))
    .resize(512)
    .png()
    .toBuffer();
  return new Response(new Uint8Array(png), { headers: { "content-type": "image/png" } });
}
