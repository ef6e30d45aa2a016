import type { Fault } from "@/lib/demo/scenario";
import type { Ending } from "@/lib/protocol/status";
import type { ClientKind, Finding, Run, Side, Verdict } from "./schemas";

type Truth = [finished: boolean, words: string];

/** What each fault does to an answer, if anything. The lab knows, because the lab did it. */
const truths: Record<Fault["kind"], Truth | null> = {
  cut: [false, "The connection closed before the model confirmed its answer."],
  cut_inside_frame: [false, "The connection closed before the model confirmed its answer."],
  reset: [false, "The connection broke before the answer ended."],
  no_connection: [false, "The connection broke before the answer ended."],
  stall: [false, "The model fell silent before the answer ended."],
  missing_delta: [false, "A piece of the answer never arrived."],
  bad_json: [false, "A piece of the answer was unreadable."],
  foreign_terminal: [false, "The confirmation belonged to another answer."],
  unknown_terminal: [false, "The provider never said that the answer was finished."],
  provider_error: [false, "The provider failed before the answer ended."],
  output_limit: [false, "A length limit cut the answer short."],
  content_filter: [false, "A filter cut the answer short."],
  refusal: [true, "The model finished, with a refusal."],
  unsupported_item: [true, "The model finished, with nothing that a chat can show."],
  early_completion: [true, "The model finished, without a word."],
  reset_after_terminal: null,
  rate_limit: null,
  repeated_delta: null,
  split_characters: null,
  hiccup: null,
};

/** A real model can end badly with no help from the lab. */
const ownTruths: Record<Ending["kind"], Truth> = {
  completed: [true, "The model finished its answer."],
  incomplete: [false, "The provider itself ended the answer early."],
  cancelled: [false, "The provider itself cancelled the answer."],
  broken: [false, "The provider itself failed before the answer ended."],
};

/** What was measured on the wire: `said` and `ownEnding` before the fault, and `delivered` after it. */
export type Facts = { said: string; ownEnding: Ending["kind"]; delivered: string[]; struck?: Fault["kind"] };

export function truthOf({ struck, ownEnding }: Facts): { finished: boolean; words: string } {
  const [finished, words] = (struck && truths[struck]) ?? ownTruths[ownEnding];
  return { finished, words };
}

/** Some models reason inside their text. To show that or to set it apart is a choice, and no mistake. */
function withoutThinking(text: string): string {
  return text.replace(/^\s*<think>.*?(<\/think>\s*|$)/s, "");
}

/** Holds one side's screen against the wire. All three sides are held to this same measure. */
export function examine(facts: Facts, onScreen: string, claim: string): Finding {
  let arrived = "";
  for (const piece of facts.delivered) {
    if (!facts.said.startsWith(piece, arrived.length)) break;
    arrived += piece;
  }
  const [said, text, intact] = [withoutThinking(facts.said), withoutThinking(onScreen), withoutThinking(arrived)];
  const agreed = commonStart(said, text);
  const isAltered = agreed < Math.min(said.length, text.length);

  const claimsFinished = claim === "Finished";
  const happensToBeWhole = facts.ownEnding === "completed" && text.startsWith(said);
  const mistake = !claimsFinished ? "falsely_broken" : happensToBeWhole ? "lucky" : "falsely_finished";
  return {
    shown: characters(text),
    lost: isAltered ? 0 : characters(intact.slice(text.length)),
    altered: isAltered ? excerpts(said, text, agreed) : null,
    claim,
    claimIs: claimsFinished === truthOf(facts).finished ? "true" : mistake,
  };
}

export function verdictOn(kind: ClientKind, findings: Record<Side, Finding>, invoices: Run["invoices"]): Verdict {
  const typical = worstOf(findings[kind], invoices[kind].length);
  const holdfast = worstOf(findings.holdfast, invoices.holdfast.length);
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

function worstOf({ lost, altered, claimIs }: Finding, invoices: number): Mistake | null {
  if (invoices > 1) return { did: `billed ${invoices === 2 ? "twice" : `${invoices} times`}`, instead: "billed once" };
  if (altered) return { did: "changed what the model said", instead: "changed nothing" };
  if (claimIs === "falsely_finished") return { did: "called a broken answer finished", instead: "told the truth" };
  if (lost > 0) return { did: `lost ${lost} ${lost === 1 ? "character" : "characters"}`, instead: "lost none" };
  if (claimIs === "falsely_broken") return { did: "called a finished answer broken", instead: "told the truth" };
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
  const end = copy.indexOf(original.at(-1) ?? "", original.length - 2) + 1 || 6;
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
