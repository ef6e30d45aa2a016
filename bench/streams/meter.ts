import { readdirSync, readFileSync } from "node:fs";

// These read Linux's /proc, whose CPU times are in hundredths of a second.

function stat(pid: number | string): { parent: number; cpuMs: number } | null {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ")
      .map(Number);
    return { parent: fields[1] ?? 0, cpuMs: fields.slice(11, 15).reduce((sum, ticks) => sum + ticks) * 10 };
  } catch {
    return null;
  }
}

/** CPU time of these processes and their children, living or dead. Postgres has a child for each connection. */
export function cpuMs(pids: number[]): number {
  let total = 0;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    const process = stat(pid);
    if (process && (pids.includes(Number(pid)) || pids.includes(process.parent))) total += process.cpuMs;
  }
  return total;
}

export function residentMb(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}
