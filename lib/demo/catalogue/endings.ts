import { backoff, laughter, lighthouse } from "../answers";
import { asking, completed, ended, first, half, halfway, inGroup } from "./builders";

export const early = inGroup("Early endings", [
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

export const unusual = inGroup("Unusual success", [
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
