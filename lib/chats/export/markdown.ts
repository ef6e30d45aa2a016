import { isInDoubt } from "@/lib/protocol/verdict";
import type { ChatDocument, DocumentAttempt, DocumentTurn } from "./document";

/** The current branch, for reading. Each attempt has its own heading, which says how it ended. */
export function toMarkdown(document: ChatDocument): string {
  const blocks = currentBranch(document).flatMap((turn) => [
    "## You",
    ...turn.attachments.map(({ name }) => `Attached: ${plain(name)}`),
    quoted(turn.text),
    ...turn.attempts.flatMap((attempt) => [heading(attempt, turn.attempts), ...body(attempt)]),
  ]);
  return `${[`# ${plain(document.title || "New conversation")}`, ...blocks].filter(Boolean).join("\n\n")}\n`;
}

function currentBranch({ turns, headAttemptId }: ChatDocument): DocumentTurn[] {
  const turnOf = new Map(turns.flatMap((turn) => turn.attempts.map(({ id }) => [id, turn] as const)));
  const branch: DocumentTurn[] = [];
  for (let turn = turnOf.get(headAttemptId ?? ""); turn; turn = turnOf.get(turn.followsId ?? "")) branch.push(turn);
  return branch.reverse();
}

function heading(attempt: DocumentAttempt, attempts: DocumentAttempt[]): string {
  const { model, status, reason, outcome, continuesId, automatic } = attempt;
  const detail = reason ?? (outcome === "message" ? null : outcome);
  const continued = attempts.findIndex(({ id }) => id === continuesId);
  const parts = [
    attempts.length > 1 ? `Attempt ${attempts.indexOf(attempt) + 1}` : "Answer",
    ...(continued < 0 ? [] : [`continues attempt ${continued + 1}`]),
    ...(automatic ? ["automatic"] : []),
    model,
    detail ? `${status} (${detail})` : status,
  ];
  return `## ${plain(parts.join(" · "))}`;
}

function body({ reasoning, text, refusal, toolCalls }: DocumentAttempt): string[] {
  const blocks = reasoning ? ["Reasoning:", fenced(reasoning), "Answer:"] : [];
  let offset = 0;
  for (const call of toolCalls) {
    const doubt = call.state === "failed" && isInDoubt(call) ? ", but may have taken effect" : "";
    blocks.push(quoted(text.slice(offset, call.textOffset)), `Tool call: ${plain(call.name)} · ${call.state}${doubt}`);
    blocks.push(fenced(call.arguments), call.result === null ? "" : fenced(call.result));
    offset = call.textOffset;
  }
  return [...blocks, quoted(text.slice(offset)), quoted(refusal)].filter(Boolean);
}

/**
 * A quote ends whatever is open inside it. So an answer that was cut in a code fence cannot swallow the next
 * heading, and no message can forge one.
 */
function quoted(text: string): string {
  return text && `> ${text.replace(/\r\n?|\n/g, "\n> ")}`;
}

export function fenced(text: string, language = ""): string {
  const longest = text.match(/`{3,}/g)?.reduce((most, run) => Math.max(most, run.length), 2) ?? 2;
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** An underscore between letters means nothing in Markdown, and is left alone. */
function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*[\]<>#&~]|\b_|_\b/g, "\\$&");
}
