import { effects } from "@/lib/demo/effects";
import { refusal } from "@/lib/demo/faults";
import type { Fault } from "@/lib/demo/scenario";
import type { Attempt } from "@/lib/protocol/attempt";
import type { Ending } from "@/lib/protocol/status";
import type { LabScenario } from "./scenarios";
import type { ClientKind, Finding, Run, Screen, Side, Verdict } from "./schemas";

/** A real model can end badly with no help from the lab. */
const ownEndings: Record<Ending["kind"], string> = {
  completed: "The model finished its answer.",
  incomplete: "The provider itself ended the answer early.",
  cancelled: "The provider itself cancelled the answer.",
  broken: "The provider itself failed, or fell silent, before the answer ended.",
};

const incidents: Record<NonNullable<LabScenario["incident"]>, string> = {
  stop: "The model hesitated, and the person pressed Stop.",
  late: "The answer hung, the person asked again, and the old answer woke up.",
  offline: "The browser was offline for a few seconds.",
  crash: "The server died in the middle of the answer (simulated).",
};

const claims: Partial<Record<Screen["status"] | Attempt["status"], string>> = {
  finished: "Finished",
  early: "Ended early",
  error: "Error",
  stopped: "Stopped",
  completed: "Finished",
  incomplete: "Ended early",
  interrupted: "Interrupted",
  failed_before_output: "No answer",
  cancelled: "Stopped",
};

/** What was measured on the wire: `said` and `ownEnding` before the fault, and `delivered` after it. */
export type Facts = {
  scenario: LabScenario;
  said: string;
  ownEnding: Ending["kind"];
  delivered: string[];
  struck?: Fault["kind"];
  /** The person pressed Stop where the scenario did not. */
  stopped: boolean;
};

/** The lab knows, because the lab did it. It tells only of a fault that really struck. */
export function truthOf({ scenario, struck, ownEnding, stopped }: Facts): { finished: boolean; words: string } {
  const effect = struck && effects[struck];
  const finished = effect?.finished ?? ownEnding === "completed";
  if (stopped) return { finished, words: "The person pressed Stop." };
  const incident = scenario.incident && struck === scenario.fault?.kind ? incidents[scenario.incident] : undefined;
  const sentences = [
    scenario.fault && !struck && "The fault found no place in this answer, so it did not strike.",
    incident ?? effect?.words,
    effect?.finished === undefined && ownEndings[ownEnding],
  ];
  return { finished, words: sentences.filter(Boolean).join(" ") };
}

/** Some models reason inside their text. To show that or to set it apart is a choice, and no mistake. */
function withoutThinking(text: string): string {
  return text.replace(/^\s*<think>.*?(<\/think>\s*|$)/s, "");
}

/** One side's screen. `received` is all the text that it ever had, where that can be less than what was delivered. */
type Shown = { text: string; status: keyof typeof claims; received?: string; tellsOfOutput?: boolean };

/** Holds one side's screen against the wire. All sides are held to this same measure. */
export function examine(facts: Facts, shown: Shown): Finding {
  // Where a dialect has no refusal of its own, the lab's comes as text.
  const meant = facts.struck === "refusal" ? refusal : facts.said;
  let arrived = "";
  for (const piece of facts.delivered) {
    if (!meant.startsWith(piece, arrived.length)) break;
    arrived += piece;
  }
  const [said, text, intact] = [withoutThinking(meant), withoutThinking(shown.text), withoutThinking(arrived)];
  const received = intact.slice(0, withoutThinking(shown.received ?? arrived).length);
  const agreed = commonStart(said, text);
  // A client that runs the tool unconfirmed gets a reply of its own, which the lab has not read.
  const isAltered = agreed < (facts.scenario.bills ? Math.min(said.length, text.length) : text.length);
  // Stop falls between two words, and not at the same moment for every side.
  const countsLosses = !isAltered && shown.status !== "stopped" && shown.status !== "cancelled";
  const missed = countsLosses ? characters(intact.slice(received.length)) : 0;

  const claim = claims[shown.status] ?? "";
  const isWhole = truthOf(facts).finished && missed === 0;
  const happensToBeWhole = facts.ownEnding === "completed" && text.startsWith(said);
  const mistake = claim !== "Finished" ? "falsely_broken" : happensToBeWhole ? "lucky" : "falsely_finished";
  return {
    shown: characters(text),
    lost: countsLosses ? characters(received.slice(text.length)) : 0,
    missed,
    blank: facts.struck === "unsupported_item" && !shown.tellsOfOutput,
    altered: isAltered ? excerpts(said, text, agreed) : null,
    claim,
    claimIs: claim === "Stopped" || (claim === "Finished") === isWhole ? "true" : mistake,
  };
}

export function verdictOn(kind: ClientKind, findings: Record<Side, Finding>, invoices: Run["invoices"]): Verdict {
  const typical = worstOf(findings[kind], invoices[kind].length, findings.holdfast);
  const holdfast = worstOf(findings.holdfast, invoices.holdfast.length, findings[kind]);
  const judge = (own: Mistake | null, other: Mistake | null): Verdict["typical"] => {
    if (own) return { grade: "wrong", words: `${own.did}.` };
    return other
      ? { grade: "better", words: `${other.instead}.` }
      : { grade: "equal", words: "Both did equally well." };
  };
  return { typical: judge(typical, holdfast), holdfast: judge(holdfast, typical) };
}

/** What a side did, and what a side that made no such mistake did instead. */
type Mistake = { did: string; instead: string };

function worstOf({ lost, missed, blank, altered, claimIs }: Finding, invoices: number, other: Finding): Mistake | null {
  const some = (count: number): string => `${count} ${count === 1 ? "character" : "characters"}`;
  if (invoices > 1) return { did: `billed ${invoices === 2 ? "twice" : `${invoices} times`}`, instead: "billed once" };
  if (altered) return { did: "changed what the model said", instead: "changed nothing" };
  if (claimIs === "falsely_finished") return { did: "called a broken answer finished", instead: "told the truth" };
  if (lost > 0) return { did: `lost ${some(lost)}`, instead: "lost none" };
  if (missed) return { did: `never showed ${some(missed)}`, instead: "showed them all" };
  if (claimIs === "falsely_broken") return { did: "called a finished answer broken", instead: "told the truth" };
  if (blank) return { did: "showed a blank, and no reason", instead: "said what it could not show" };
  if (other.recovered) return { did: "left the answer unfinished", instead: "finished it, with no click" };
  return null;
}

/** A few words of each text around the place where they part, up to the same word if they meet again. */
function excerpts(said: string, shown: string, place: number): Finding["altered"] {
  const before = said.slice(0, place).split(/\s+/).length;
  const words = (text: string): string[] =>
    text
      .replaceAll("**", "")
      .split(/\s+/)
      .slice(Math.max(0, before - 3));
  const [original, copy] = [words(said).slice(0, 6), words(shown).slice(0, 14)];
  const meetAgain = place < said.length ? copy.indexOf(original.at(-1) ?? "", original.length - 2) : -1;
  const end = meetAgain + 1 || 6;
  return { said: original.join(" "), shown: copy.slice(0, end).join(" ") };
}

function commonStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function characters(text: string): number {
  return [...text].length;
}
