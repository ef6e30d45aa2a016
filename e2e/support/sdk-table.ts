import { scenarios } from "@/lib/demo/scenarios";
import { runSdk, type Seen, sdks } from "@/lib/testing/sdks";

/** Long enough for a rate limit's wait and for an SDK's own tries. Neither has a limit on silence unless it is given one. */
const patienceMs = 12_000;

export type Outcome = Omit<Seen, "end"> & { end: Seen["end"] | "waits" };

/** What each SDK makes of each scenario, from the fault server at `baseURL`. A row has the order of `sdks`. */
export async function tryTheSdks(baseURL: string): Promise<Record<string, Outcome[]>> {
  const rows = scenarios
    .filter(({ needsStop }) => !needsStop)
    .map(async ({ id }) => {
      const run = async (sdk): Promise<Outcome> => {
        const signal = AbortSignal.timeout(patienceMs);
        const seen = await runSdk(sdk, { baseURL, apiKey: "none", model: id, signal });
        return signal.aborted ? { ...seen, end: "waits" } : seen;
      };
      if (id !== "rate-limit") return [id, await Promise.all(sdks.map(run))];
      // The server lets every second request in a dialect through, so these must not overlap.
      const row = [];
      for (const sdk of sdks) row.push(await run(sdk));
      return [id, row];
    });
  return Object.fromEntries(await Promise.all(rows));
}

const words = { finished: "finished", early: "ended early", error: "error", waits: "waits" };

/** As it stands in docs/fault-server.md. Bold marks a changed text, or "finished" for an answer that is cut. */
export function toTable(outcomes: Record<string, Outcome[]>): string {
  const rows = Object.entries(outcomes).map(([id, row]) => {
    const { answer, expected } = scenarios.find((scenario) => scenario.id === id);
    const cells = row.map(({ text, end }) => {
      if (answer && text && expected.outcome !== "refusal" && !answer.startsWith(text))
        return `**${words[end]}, text changed**`;
      return end === "finished" && expected.status !== "completed" && text !== answer ? "**finished**" : words[end];
    });
    return [`\`${id}\``, ...cells];
  });
  const heads = ["model", ...sdks.map(({ name, api }) => `\`${name}\`, ${api}`)];
  return [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
