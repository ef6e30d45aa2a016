import type { MetadataRoute } from "next";
import { brand } from "@/components/brand";

export default function manifest(): MetadataRoute.Manifest {
  const icon = { src: "/apple-icon", sizes: "512x512", type: "image/png" };
  return {
    name: brand.name,
    short_name: brand.name,
    description: brand.tagline,
    start_url: "/",
    display: "standalone",
    icons: [icon, { ...icon, purpose: "maskable" }],
  };
}
