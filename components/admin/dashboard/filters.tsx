import { Download } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";

/** The filters live in the address, so that a view can be linked to. An empty value removes one. */
export function useFilters(): [URLSearchParams, (changes: Record<string, string>) => void] {
  const filters = useSearchParams();
  const change = (changes: Record<string, string>): void => {
    const kept = Object.entries({ ...Object.fromEntries(filters), ...changes }).filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(kept)}`);
  };
  return [filters, change];
}

type RangeProps = { value: string; withHours?: boolean; onChange: (range: string) => void };

export function RangeSelect({ value, withHours, onChange }: RangeProps): ReactNode {
  const now = new Date();
  const months = Array.from({ length: 13 }, (_, back) => {
    const first = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back));
    const name = first.toLocaleDateString("en", { month: "long", year: "numeric", timeZone: "UTC" });
    return [first.toISOString().slice(0, 7), name] as const;
  });
  const ranges = {
    ...(withHours && { "1h": "Last hour", "24h": "Last 24 hours" }),
    "7d": "Last 7 days",
    "30d": "Last 30 days",
    "90d": "Last 90 days",
    ...Object.fromEntries(months),
  };
  return (
    <Select aria-label="Period" value={value} onChange={({ target }) => onChange(target.value)}>
      {Object.entries(value in ranges ? ranges : { ...ranges, [value]: value }).map(([range, name]) => (
        <option key={range} value={range}>
          {name}
        </option>
      ))}
    </Select>
  );
}

export function CsvLink({ href }: { href: string }): ReactNode {
  return (
    <a
      href={href}
      download
      className="inline-flex h-9 items-center gap-1.5 rounded-lg border bg-raised px-3 font-medium text-[13px] transition hover:bg-wash"
    >
      <Download className="size-3.5" />
      Export CSV
    </a>
  );
}
