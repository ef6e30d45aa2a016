import { describe, expect, test, vi } from "vitest";
import { stopAttempt } from "@/lib/attempts/commands";
import { config } from "@/lib/config";
import { deltasOf, greetings, harbour, lighthouse } from "@/lib/demo/answers";
import { refusal } from "@/lib/demo/faults";
import { readRun } from "@/lib/lab/record";
import { resetLab, startRun } from "@/lib/lab/runs";
import { labScenarios } from "@/lib/lab/scenarios";
import { runtime, startRuntime, stored, userId } from "@/lib/testing/in-process";
import { apis, providerForFile } from "@/lib/testing/round";

// Every scenario is laid over a provider of each dialect, and each verdict is held against what the panes have.

await startRuntime();
const provider = await providerForFile();
const answers = { long: lighthouse + greetings, short: "Yes.", "one-JSON": lighthouse, hanging: "It is" };
const models = Object.keys(answers);
config().providers.push(
  ...apis.map((api) => ({ ...provider.model(api, { id: api, models }).provider, idleTimeoutSeconds: 2 })),
  provider.model("chat", { id: "patient", models }).provider,
);
config().settings.HOLDFAST_MAX_LIVE_PER_USER = 100;

provider.onRequest((exchange) => {
  const { model } = exchange.body;
  if (model === "hanging") return void exchange.text(...deltasOf(answers[model]));
  if (model !== "one-JSON") return exchange.text(...deltasOf(answers[model])).finish();
  exchange.writer.text(answers[model]);
  exchange.writer.end("completed");
  exchange.reply(200, exchange.writer.whole(), { "content-type": "application/json" });
});

const start = (scenario, model, more = {}) =>
  startRun(runtime, { id: userId, role: "admin" }, { scenario, model, speed: "fast", ...more });
async function settled(id) {
  await vi.waitUntil(async () => !(await readRun(userId, id)).playing, { timeout: 30_000, interval: 100 });
  return readRun(userId, id);
}

/** These leave an answer whole, or are the model's own way to finish. */
const harmless = ["hiccup", "rate_limit", "repeated_delta", "split_characters", "reset_after_terminal"];
const replacing = ["refusal", "unsupported_item", "early_completion"];

/** Whether the answer has a frame for the fault to strike. */
function hasPlace({ kind, position }, api, shape) {
  if (kind === "rate_limit") return true;
  if (kind === "split_characters") return shape === "long";
  if (shape === "one-JSON") return false;
  if (position !== undefined) return position < deltasOf(answers[shape]).length;
  return shape !== "hanging" && (kind !== "foreign_terminal" || api !== "anthropic");
}

describe.each(apis.flatMap((api) => models.map((shape) => ({ api, shape }))))(
  "over a $shape $api answer",
  ({ api, shape }) => {
    const scenarios = labScenarios.filter(({ simulatedOnly, recover }) => !simulatedOnly && !recover);

    test.concurrent.for(scenarios)("$id", async ({ id, fault }) => {
      const run = await settled(await start(id, `${api}/${shape}`));
      const struck = fault && hasPlace(fault, api, shape) ? fault.kind : undefined;
      expect(run.truth.includes("did not strike")).toBe(Boolean(fault) && !struck);
      const said = struck === "refusal" ? refusal : answers[shape];
      const whole = replacing.includes(struck) || (shape !== "hanging" && (!struck || harmless.includes(struck)));
      const holdfast = await stored(run.row.id);
      if (!struck) expect(holdfast).toMatchObject({ text: said, status: whole ? "completed" : "interrupted" });

      for (const [kind, screen] of Object.entries(run.screens)) {
        const faults = [screen, holdfast].map(({ text, status, erased }) => {
          const finished = status === "finished" || status === "completed";
          if (!said.startsWith(text)) return "changed";
          if (finished && text !== said && !replacing.includes(struck)) return "called a broken";
          if (finished && shape === "hanging" && !whole) return "called a broken";
          if (erased) return `lost ${[...erased].length} char`;
          if (whole && !replacing.includes(struck) && text !== said)
            return `never showed ${[...said.slice(text.length)].length} char`;
          return struck === "unsupported_item" && status !== "completed" ? "showed a blank" : undefined;
        });
        for (const [index, { grade, words }] of [run.verdicts[kind].typical, run.verdicts[kind].holdfast].entries()) {
          const [own, other] = [faults[index], faults[1 - index]];
          expect(grade, `${kind} ${index}: ${words}`).toBe(own ? "wrong" : other ? "better" : "equal");
          expect(words).toContain(own ?? "");
        }
      }
    });
  },
);

test("no socket is left open", () =>
  Promise.all(provider.requests.map(({ closed }) => closed)).then((all) => expect(all.length).toBeGreaterThan(300)));

test("a repeat of the very last piece is a change", async () => {
  const { words } = labScenarios.find(({ id }) => id === "repeated-delta");
  const { verdicts, findings } = await settled(await start("repeated-delta", undefined, { position: words - 1 }));
  expect([verdicts.careful.typical.grade, findings.careful.altered.shown]).toEqual([
    "wrong",
    expect.stringContaining("ahead. ahead."),
  ]);
});

test("a stall over a model with a long time limit is cut short", async () => {
  expect((await settled(await start("stall", "patient/long"))).row.reason).toBe("idle_timeout");
});

test.each(["Stop", "Reset"])("%s lets go of a provider that hangs", async (button) => {
  const id = await start("completed", "patient/hanging");
  await expect.poll(async () => (await readRun(userId, id)).row.characters).toBe(5);
  if (button === "Reset") await resetLab(runtime, userId);
  else {
    await stopAttempt(runtime, userId, (await readRun(userId, id)).row.id);
    expect(await settled(id)).toMatchObject({
      truth: "The person pressed Stop.",
      verdicts: { careful: { holdfast: { grade: "equal" } } },
    });
  }
  await provider.requests.at(-1).closed;
});

test("a typical client is not cut off while a slow answer still flows, long after Holdfast has stopped", async () => {
  const { screens } = await settled(await start("missing-delta", undefined, { speed: "slow", position: 1 }));
  expect(screens.careful).toMatchObject({ status: "finished", text: deltasOf(harbour).toSpliced(1, 1).join("") });
});
