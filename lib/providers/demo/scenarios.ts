import type { Outcome } from "@/lib/protocol/attempt";
import type { FinalStatus } from "@/lib/protocol/status";
import { afterInvoice, backoff, beforeInvoice, deltasOf, greetings, laughter, lighthouse, order } from "./answers";
import type { Expected, Fault, Scenario } from "./scenario";

function first(count: number, answer: string): string {
  return deltasOf(answer).slice(0, count).join("");
}

function ended(text: string, status: FinalStatus, reason: string): Expected {
  return { text, status, reason, outcome: null, actions: text ? ["retry", "continue"] : ["retry"] };
}

function completed(text: string, outcome: Outcome = "message"): Expected {
  const actions: Expected["actions"] = text || outcome === "refusal" ? ["retry", "continue"] : ["retry"];
  return { text, status: "completed", reason: null, outcome, actions };
}

const halfway = 40;
const half = first(halfway, lighthouse);

/** Most scenarios ask the same question, so that only the fault differs. */
function asking(twist: string, kind: Fault["kind"], position?: number): Pick<Scenario, "prompt" | "answer" | "fault"> {
  return { prompt: `Explain how a lighthouse works, ${twist}.`, answer: lighthouse, fault: { kind, position } };
}

function inGroup(group: Scenario["group"], members: Omit<Scenario, "group">[]): Scenario[] {
  return members.map((member) => ({ ...member, group }));
}

const connection = inGroup("Connection", [
  {
    id: "connection-cut",
    title: "Connection cut",
    description: "The connection closes quietly in the middle of the answer. Nothing says that the rest is missing.",
    ...asking("and cut the connection halfway", "cut", halfway),
    expected: ended(half, "interrupted", "no_terminal"),
  },
  {
    id: "cut-in-first-frame",
    title: "Cut inside the first frame",
    description: "The connection closes while the first word is on its way. Half a message cannot be trusted.",
    ...asking("and cut the connection inside the first frame", "cut_inside_frame", 0),
    expected: ended("", "failed_before_output", "no_terminal"),
  },
  {
    id: "cut-in-final-frame",
    title: "Cut inside the final frame",
    description:
      "Every word arrives, but the closing confirmation is cut. The answer looks whole, and nobody can know.",
    ...asking("and cut the connection inside the final frame", "cut_inside_frame"),
    expected: ended(lighthouse, "interrupted", "no_terminal"),
  },
  {
    id: "reset",
    title: "Connection reset",
    description: "The network drops the connection with an error. The words already read are still worth keeping.",
    ...asking("and reset the connection halfway", "reset", halfway),
    expected: ended(half, "interrupted", "connection_lost"),
  },
  {
    id: "stall",
    title: "Stall",
    description: "The model falls silent while the connection stays open. Without a time limit the wait never ends.",
    ...asking("and fall silent halfway", "stall", halfway),
    expected: ended(half, "interrupted", "idle_timeout"),
  },
  {
    id: "rate-limit",
    title: "Rate limit",
    description: "The provider is busy and asks for a second's wait. Asking again is safe, because nothing had begun.",
    ...asking("after a rate limit", "rate_limit"),
    expected: completed(lighthouse),
  },
  {
    id: "stopped",
    title: "Stopped by the person",
    description: "The person presses Stop while the model hesitates. Nothing that it says later may reach the chat.",
    ...asking("and wait for me to press Stop", "stall", halfway),
    needsStop: true,
    expected: ended(half, "cancelled", "stopped_by_user"),
  },
]);

const damaged = inGroup("Damaged stream", [
  {
    id: "missing-delta",
    title: "Missing piece",
    description: "One word is lost on the way, and the rest arrives. A missing word can reverse a sentence's meaning.",
    ...asking("and lose a word on the way", "missing_delta", halfway),
    expected: ended(half, "interrupted", "sequence_gap"),
  },
  {
    id: "repeated-delta",
    title: "Repeated piece",
    description: "One word is delivered twice. It must appear once, since the model said it once.",
    ...asking("and deliver a word twice", "repeated_delta", halfway),
    expected: completed(lighthouse),
  },
  {
    id: "bad-json",
    title: "Bad frame",
    description: "One piece of the answer arrives garbled. What came before it is good, and what follows has a hole.",
    ...asking("and garble a frame halfway", "bad_json", halfway),
    expected: ended(half, "interrupted", "parse_error"),
  },
  {
    id: "bad-json-first",
    title: "Bad frame before any text",
    description: "The very first piece arrives garbled. There is nothing to keep, so the honest offer is to try again.",
    ...asking("and garble the first frame", "bad_json", 0),
    expected: ended("", "failed_before_output", "parse_error"),
  },
  {
    id: "split-characters",
    title: "Split characters",
    description: "The network splits letters and emoji between packets. They must be joined before they are shown.",
    prompt: "Say snow in three languages, and split every character.",
    answer: greetings,
    fault: { kind: "split_characters" },
    expected: completed(greetings),
  },
  {
    id: "unknown-terminal",
    title: "Unknown ending",
    description: "The provider ends with a signal that nobody has seen before. An unknown ending is not a success.",
    ...asking("and end in an unknown way", "unknown_terminal", halfway),
    expected: ended(half, "interrupted", "unknown_terminal"),
  },
  {
    id: "foreign-terminal",
    title: "Another answer's ending",
    description: "The closing confirmation names a different answer. It proves nothing about this one.",
    ...asking("and confirm the wrong response", "foreign_terminal"),
    expected: ended(lighthouse, "interrupted", "foreign_terminal"),
  },
]);

const early = inGroup("Early endings", [
  {
    id: "output-limit",
    title: "Length limit",
    description: "The model reaches its length limit in the middle of some code. The code looks usable and is not.",
    prompt: "Write a retry helper, and run into the length limit.",
    answer: backoff,
    fault: { kind: "output_limit", position: 46 },
    expected: ended(first(46, backoff), "incomplete", "max_output_tokens"),
  },
  {
    id: "output-limit-first",
    title: "Length limit before any text",
    description: "The model spends its whole allowance on thinking. No answer comes, and the network is not to blame.",
    ...asking("and use up the limit on thinking", "output_limit", 0),
    expected: ended("", "incomplete", "max_output_tokens"),
  },
  {
    id: "content-filter",
    title: "Content filter",
    description: "The provider's filter stops the answer partway. The reader deserves to know why it ends there.",
    ...asking("and trip the content filter", "content_filter", halfway),
    expected: ended(half, "incomplete", "content_filter"),
  },
  {
    id: "provider-error",
    title: "Provider error after text",
    description: "The provider fails after half the answer. An error message should not wipe out what was being read.",
    ...asking("and fail halfway", "provider_error", halfway),
    expected: ended(half, "interrupted", "provider_error"),
  },
  {
    id: "provider-error-first",
    title: "Provider error before text",
    description: "The provider accepts the question and then fails. There is nothing to continue, only to retry.",
    ...asking("and fail before the first word", "provider_error", 0),
    expected: ended("", "failed_before_output", "provider_error"),
  },
]);

const unusual = inGroup("Unusual success", [
  {
    id: "completed",
    title: "Nothing goes wrong",
    description: "The answer arrives whole, and the provider confirms it. Only that confirmation makes it complete.",
    prompt: "Write a retry helper in TypeScript.",
    answer: backoff,
    expected: completed(backoff),
  },
  {
    id: "repeated-word",
    title: "A word that really repeats",
    description: "The model says the same word four times on purpose. Removing the repeats would change its answer.",
    prompt: "Laugh at a joke.",
    answer: laughter,
    expected: completed(laughter),
  },
  {
    id: "reset-after-completed",
    title: "Reset after the end",
    description: "The connection fails just after the answer was confirmed. The answer is whole all the same.",
    ...asking("and reset the connection after the end", "reset_after_terminal"),
    expected: completed(lighthouse),
  },
  {
    id: "refusal",
    title: "Refusal",
    description: "The model declines to answer. That is a delivered reply, and not a failure.",
    ...asking("or rather refuse to", "refusal", 0),
    expected: completed("", "refusal"),
  },
  {
    id: "unsupported-item",
    title: "Output that cannot be shown",
    description: "The model answers with something that a chat cannot display. A blank space would hide that.",
    ...asking("in a form that cannot be shown", "unsupported_item", 0),
    expected: completed("", "unsupported"),
  },
  {
    id: "empty",
    title: "Empty completion",
    description: "The model finishes properly without a word. Calling that a network error would mislead everybody.",
    ...asking("and say nothing", "early_completion", 0),
    expected: completed("", "empty"),
  },
]);

const invoice = "Create an invoice for Acme for $1,200";

const toolsAndData = inGroup("Tools and data", [
  {
    id: "cut-json",
    title: "Cut JSON answer",
    description: "An answer meant for another program is cut short. Half an order must never be taken for an order.",
    prompt: "Give me the order as JSON, and cut the connection halfway.",
    answer: order,
    schema: { type: "object", required: ["customer", "items", "total", "paid"] },
    fault: { kind: "cut", position: 7 },
    expected: ended(first(7, order), "interrupted", "no_terminal"),
  },
  {
    id: "invoice-before-call",
    title: "Invoice: cut before the request",
    description:
      "The answer breaks before the model asks for the invoice. Nothing has happened, so a retry creates it.",
    prompt: `${invoice}, and break before asking for it.`,
    fault: { kind: "cut", position: 4 },
    expected: { ...ended(first(4, beforeInvoice), "interrupted", "no_terminal"), toolStates: [] },
  },
  {
    id: "invoice-requested",
    title: "Invoice: asked for, not started",
    description:
      "The model asks for the invoice, but its request is never confirmed. An unconfirmed request must not run.",
    prompt: `${invoice}, and break before the tool starts.`,
    fault: { kind: "cut" },
    expected: { ...ended(beforeInvoice, "interrupted", "no_terminal"), toolStates: ["abandoned"] },
  },
  {
    id: "invoice-unheard",
    title: "Invoice: created, model not told",
    description:
      "The invoice is created, and the connection fails before the model hears so. A blind retry bills twice.",
    prompt: `${invoice}, and break before hearing the result.`,
    fault: { kind: "no_connection" },
    afterTool: true,
    expected: { ...ended(beforeInvoice, "interrupted", "connection_lost"), toolStates: ["succeeded"] },
  },
  {
    id: "invoice-answering",
    title: "Invoice: created, reply cut",
    description:
      "The invoice is created, and the reply about it breaks. It looks like a failure, yet the bill is real.",
    prompt: `${invoice}, and break while confirming it.`,
    fault: { kind: "cut", position: 3 },
    afterTool: true,
    expected: {
      ...ended(beforeInvoice + first(3, afterInvoice), "interrupted", "no_terminal"),
      toolStates: ["succeeded"],
    },
  },
]);

/** The one catalogue behind the simulated model and the tests. It is plain data, safe to import anywhere. */
export const scenarios: Scenario[] = [...connection, ...damaged, ...early, ...unusual, ...toolsAndData];

const suggested = ["connection-cut", "bad-json", "output-limit", "invoice-answering"];

export const suggestions = scenarios
  .filter(({ id }) => suggested.includes(id))
  .map(({ title, prompt }) => ({ title, prompt }));
