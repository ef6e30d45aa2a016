import sharp from "sharp";
import { iconSvg } from "@/components/brand";

export const dynamic = "force-static";

export async function GET(): Promise<Response> {
  const png = await sharp(Buffer.from(iconSvg(0)))
    .resize(512)
    .png()
    .toBuffer();
  return new Response(new Uint8Array(png), { headers: { "content-type": "image/png" } });
}
