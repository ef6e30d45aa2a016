import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs a server until it answers at `healthUrl`. Gives the way to stop it, with whatever it has started. */
export async function startProgram(program: string, args: string[], options: SpawnOptions, healthUrl: string) {
  const child = spawn(program, args, { stdio: "ignore", detached: true, ...options });
  await once(child, "spawn").catch(() => Promise.reject(new Error(`This test needs ${program}: see .ci/run.`)));
  const exited = once(child, "exit");
  while (!(await fetch(healthUrl).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error(`${program} exited with ${child.exitCode}.`);
    await sleep(100);
  }
  return () => process.kill(-child.pid, "SIGTERM") && exited;
}
