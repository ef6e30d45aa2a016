import { readFile, stat } from "node:fs/promises";
import { apisInWords, providerSchema } from "@/lib/config/providers";
import { SetupError } from "@/lib/config/setup-error";
import { advice } from "@/lib/protocol/advice";
import type { Attempt } from "@/lib/protocol/attempt";
import { truncate } from "@/lib/protocol/text";
import { recogniseCapture, replayRound, type Step } from "@/lib/providers/decode/replay";
import { printable } from "./printable";

const maxMegabytes = 100;

/** Prints what Holdfast makes of a captured response body, frame by frame. */
export async function replay(file: string, options: { json?: boolean; api?: string }): Promise<void> {
  const named = providerSchema.shape.api.optional().safeParse(options.api);
  if (!named.success) throw new SetupError(`--api is ${apisInWords}, not "${options.api}".`);
  const body = await readCapture(file);
  const api = named.data ?? recogniseCapture(body);
  // An error or a web page belongs to no dialect, and each reads it alike.
  const { timeline, attempt } = replayRound([body], api ?? "chat");
  if (!api && !attempt.diagnostics.message) {
    throw new SetupError(
      `${file} holds no event that Holdfast knows. Save the response body as it was sent (UTF-8), or name its dialect with --api.`,
    );
  }

  const notes = timeline.length > 1 && attempt.reason === "no_terminal" && endsInsideFrame(body) ? [unterminated] : [];
  if (options.json) {
    const { status, reason, outcome, text, reasoning, refusal, actions, diagnostics } = attempt;
    const toolCalls = attempt.toolCalls.map(({ id, name, arguments: json, whole }) => ({
      id,
      name,
      arguments: json,
      whole,
    }));
    const report = {
      api: api ?? null,
      status,
      reason,
      outcome,
      text,
      reasoning,
      refusal,
      toolCalls,
      actions,
      diagnostics,
      notes,
      timeline,
    };
    console.log(JSON.stringify(report, null, 2));
    return;
  }
  const rows = [["Dialect", api], ...summary(attempt), ...notes.map((note) => ["Note", note])].filter(
    ([, value]) => value,
  );
  const lines = [...timeline.map(timelineLine), "", ...rows.map(([name, value]) => `${name}`.padEnd(12) + value)];
  console.log(lines.map(printable).join("\n"));
}

const unterminated = "No blank line ends the last frame, so it does not count. An editor may have trimmed the file.";

function endsInsideFrame(body: Buffer): boolean {
  return !/(\r\n|\n|\r(?!\n)){2}$/.test(body.subarray(-4).toString());
}

async function readCapture(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > maxMegabytes * 1e6) throw new Error(`it is larger than ${maxMegabytes} MB`);
    const bytes = await readFile(file);
    // `curl -i` puts the response's headers first.
    const headers = /^(HTTP\/[\d.]+ .*\r?\n(.+\r?\n)*\r?\n)+/.exec(bytes.toString("latin1", 0, 16_000));
    return bytes.subarray(headers?.[0].length);
  } catch (error) {
    throw new SetupError(`Cannot read ${file}: ${(error as Error).message}.`);
  }
}

function timelineLine({ type, deltas, ignored }: Step, index: number): string {
  const said = deltas.map((delta) => `${delta.type.replace(".delta", "")} "${truncate(delta.delta, 60)}"`).join(", ");
  return `${String(index + 1).padStart(5)}  ${type.padEnd(40)} ${ignored ? "ignored: after the ending" : said}`.trimEnd();
}

function summary(attempt: Attempt): (string | undefined)[][] {
  const { terminalType, gap, message, problem, unsupported } = attempt.diagnostics;
  return [
    ["Verdict", `${attempt.status} (${attempt.reason ?? attempt.outcome})`],
    ["Terminal", terminalType ?? "none arrived"],
    ["Gap", gap && `expected event ${gap.expected}, received ${gap.received}`],
    ["Message", message],
    ["Advice", problem && advice[problem]],
    ["Not shown", unsupported?.join(", ")],
    ["Reasoning", truncate(attempt.reasoning, 200)],
    ["Refusal", attempt.refusal],
    ["Text", attempt.text],
    ...attempt.toolCalls.map((call) => ["Tool call", `${call.name} ${call.arguments}${call.whole ? "" : " (cut)"}`]),
    ["Actions", attempt.actions.join(", ")],
  ];
}
