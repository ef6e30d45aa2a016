import type { ReactNode } from "react";

type Props = { title: string; value: string; detail: string; open?: () => void };

export function Stat({ title, value, detail, open }: Props): ReactNode {
  const Box = open ? "button" : "div";
  return (
    <Box
      onClick={open}
      className={`flex flex-col rounded-xl border p-4 text-left ${open ? "transition hover:bg-panel" : ""}`}
    >
      <span className="text-[13px] text-muted">{title}</span>
      <span className="mt-auto pt-1 font-semibold text-2xl tabular-nums tracking-tight">{value}</span>
      <span className="mt-1 text-muted text-xs">{detail}</span>
    </Box>
  );
}
