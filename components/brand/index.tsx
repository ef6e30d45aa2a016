import type { ReactNode } from "react";

/** To rebrand a fork, change this folder: the name and the logo here, the colours in `colors.css`. */
export const brand = {
  name: "Holdfast",
  tagline: "Every word you see is already saved.",
};

const anchor = "M16 12.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5Zm0 0V24m-7-6.5a7 6.5 0 0 0 14 0M13 16h6";

export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={className}>
      <rect width="32" height="32" rx="9" className="fill-accent" />
      <path d={anchor} fill="none" strokeWidth="2" strokeLinecap="round" className="stroke-on-accent" />
    </svg>
  );
}

/** An icon cannot read the page's colours, so it names the accent again. A phone rounds the corners itself. */
export function iconSvg(radius: number): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="${radius}" fill="#0f766e"/><path d="${anchor}" fill="none" stroke="#fff" stroke-width="2" stroke-linecap="round"/></svg>`;
}
