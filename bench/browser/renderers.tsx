// Runs in the browser: the renderers, each alone in a column as wide as the chat's.
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import ReactMarkdown from "react-markdown";
import { Markdown } from "@/components/markdown/markdown";

const renderers = {
  Holdfast: (text: string): ReactNode => <Markdown text={text} progress="growing" />,
  "react-markdown": (text: string): ReactNode => (
    <div className="markdown prose">
      <ReactMarkdown>{text}</ReactMarkdown>
    </div>
  ),
  // What a frame costs when there is next to nothing to draw.
  "one plain line": (text: string): ReactNode => <p>{text.slice(-60)}</p>,
};
export type Renderer = keyof typeof renderers;

const column = document.body.appendChild(document.createElement("div"));
column.style.cssText = "width: 750px; height: 700px; overflow: auto";
const root = createRoot(column);
let text = "";

const stage = {
  clear(): void {
    text = "";
    flushSync(() => root.render(null));
  },
  /** Draws one delta in each frame, and keeps the end in view. */
  async append(renderer: Renderer, deltas: string[]): Promise<void> {
    for (const delta of deltas) {
      await new Promise(requestAnimationFrame);
      text += delta;
      flushSync(() => root.render(renderers[renderer](text)));
      column.scrollTop = column.scrollHeight;
    }
  },
};

declare global {
  interface Window {
    stage: typeof stage;
  }
}
window.stage = stage;
