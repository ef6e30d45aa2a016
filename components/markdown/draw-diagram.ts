import { render } from "mermaid";

export type Drawing = { theme: "light" | "dark"; src: string; width: number; height: number };

const themes = { light: "neutral", dark: "dark" } as const;

/** Draws a diagram for each theme, as the address of an image: inside an `<img>`, SVG can neither run nor fetch. */
export async function drawDiagram(source: string): Promise<Drawing[]> {
  const draw = async (theme: Drawing["theme"]): Promise<Drawing> => {
    const { svg, width, height } = await render("diagram", source, { config: { theme: themes[theme] } });
    return { theme, src: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height };
  };
  return [await draw("light"), await draw("dark")];
}
