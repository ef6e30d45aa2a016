import { Command, InvalidArgumentError } from "commander";

const SIZES = {
  minute: { attempts: 1000, kills: 8, freezes: 2, restarts: 2, hangs: 2, minutes: 10 },
  full: { attempts: 10_000, kills: 100, freezes: 10, restarts: 10, hangs: 20, minutes: 30 },
};

export type Options = typeof SIZES.full & { seed: string };

function count(value: string): number {
  if (!/^\d{1,6}$/.test(value)) throw new InvalidArgumentError("Give a whole number below a million.");
  return Number(value);
}

export function readOptions(): Options {
  const { full, ...given } = new Command("npm run chaos --")
    .description("Checks the six promises under faults. With no options it takes about a minute.")
    .option("--seed <text>", "decides the faults, and what each person and the model do", "1")
    .option("--full", "10,000 attempts, 100 kills, 10 freezes, 10 restarts and 20 hangs")
    .option("--attempts <n>", "attempts to make, at least", count)
    .option("--kills <n>", "times that a replica gets SIGKILL", count)
    .option("--freezes <n>", "times that a replica gets SIGSTOP", count)
    .option("--restarts <n>", "times that Postgres is stopped or killed", count)
    .option("--hangs <n>", "times that a replica's connections to Postgres hang", count)
    .option("--minutes <n>", "the time after which the run fails", count)
    .parse()
    .opts<Partial<Options> & { seed: string; full?: true }>();
  return { ...SIZES[full ? "full" : "minute"], ...given };
}
