import { Code, Workflow } from "lucide-react";
import { memo, type ReactNode, useEffect, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { useLazy } from "@/components/ui/use-lazy";
import { CodeBlock } from "./code-block";
import type { Drawing } from "./draw-diagram";

const loadDrawer = (): Promise<typeof import("./draw-diagram")> => import("./draw-diagram");

/** A finished Mermaid block. It shows as code until it is drawn, and if it cannot be. */
export const Diagram = memo(function Diagram({ source }: { source: string }): ReactNode {
  const [drawings, setDrawings] = useState<Drawing[] | "failed">();
  const [asCode, setAsCode] = useState(false);
  const drawer = useLazy(loadDrawer);
  useEffect(() => void drawer?.drawDiagram(source).then(setDrawings, () => setDrawings("failed")), [drawer, source]);

  if (!Array.isArray(drawings)) {
    return <CodeBlock code={source} language="mermaid" draft={drawings && "Could not be drawn"} />;
  }
  const picture = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a diagram that scrolls sideways must be reachable by keyboard
    <div tabIndex={0} className="overflow-x-auto px-4 pb-4 -outline-offset-2">
      {drawings.map(({ theme, ...image }) => (
        // biome-ignore lint/performance/noImgElement: the image is made in the browser
        <img
          key={theme}
          {...image}
          alt="Diagram"
          data-for-theme={theme}
          className="mx-auto"
          // It shrinks to fit only as far as its labels stay legible.
          style={{ minWidth: image.width * 0.6 }}
        />
      ))}
    </div>
  );
  return (
    <CodeBlock code={source} language="mermaid" picture={asCode ? undefined : picture}>
      <IconButton
        label={asCode ? "Show diagram" : "Show source"}
        icon={asCode ? Workflow : Code}
        onClick={() => setAsCode(!asCode)}
      />
    </CodeBlock>
  );
});
