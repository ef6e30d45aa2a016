import { type ChildProcess, spawn } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "@/lib/cli/paths";

export type Env = Record<string, string | undefined>;

/** One run of the `holdfast` command. */
export type Launched = {
  child: ChildProcess;
  /** Everything that it has printed, on both streams. */
  output(): string;
  /** Its exit code; null after a signal that it could not handle. */
  exited: Promise<number | null>;
  /** Rejects with the output if the process exits first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
};

const running = new Set<Launched>();
process.on("exit", () => void killLaunched());

export async function killLaunched(): Promise<void> {
  await Promise.all([...running].map(({ child, exited }) => child.kill("SIGKILL") && exited));
}

/** The process inherits none of the developer's settings or keys: only `env`, and the files in `cwd`. */
export function launch(args: string[], cwd: string, env: Env = {}, root = packageRoot): Launched {
  const { PATH, HOME, HOLDFAST_POSTGRES_BIN } = process.env;
  const child = spawn(process.execPath, [join(root, "lib/cli/holdfast.mjs"), ...args], {
    cwd,
    env: { PATH, HOME, HOLDFAST_POSTGRES_BIN, ...env } as Env as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  const waiting = new Set<() => void>();
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      for (const check of waiting) check();
    });
  }
  const exited = new Promise<number | null>((resolve) => child.once("close", resolve));
  const printed: Launched["printed"] = (pattern) =>
    new Promise((resolve, reject) => {
      const check = (): void => {
        const match = pattern.exec(output);
        if (!match) return;
        waiting.delete(check);
        resolve(match);
      };
      waiting.add(check);
      check();
      exited.then((code) => reject(new Error(`holdfast exited (${code}) before printing ${pattern}:\n${output}`)));
    });
  const launched = { child, output: () => output, exited, printed };
  running.add(launched);
  exited.then(() => running.delete(launched));
  return launched;
}
