import { deltasOf, greetings, harbour, lighthouse } from "../answers";
import { asking, completed, ended, first, half, halfway, inGroup } from "./builders";

export const connection = inGroup("Connection", [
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

const beforeNot = deltasOf(harbour).indexOf(" not");

export const damaged = inGroup("Damaged stream", [
  {
    id: "missing-delta",
    title: "Missing piece",
    description: "One word is lost on the way, and the rest arrives. A missing word can reverse a sentence's meaning.",
    prompt: "Tell me whether ships can enter the harbour, and lose a word on the way.",
    answer: harbour,
    fault: { kind: "missing_delta", position: beforeNot },
    expected: ended(first(beforeNot, harbour), "interrupted", "sequence_gap"),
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
