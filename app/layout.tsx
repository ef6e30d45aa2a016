import "@fontsource-variable/inter";
import "./globals.css";
import type { Metadata, Viewport } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { brand, iconSvg } from "@/components/brand";

export const metadata: Metadata = {
  title: { default: brand.name, template: `%s · ${brand.name}` },
  description: brand.tagline,
  icons: { icon: `data:image/svg+xml,${encodeURIComponent(iconSvg(9))}`, apple: "/apple-icon" },
};

// Without this, a phone's keyboard covers the composer.
export const viewport: Viewport = { interactiveWidget: "resizes-content" };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // The theme is a cookie, so that the first paint is right without an inline script.
  const theme = (await cookies()).get("theme")?.value;
  return (
    <html lang="en" data-theme={theme}>
      <body className="bg-canvas font-sans text-ink antialiased">{children}</body>
    </html>
  );
}
