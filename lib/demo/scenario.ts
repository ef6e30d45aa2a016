import type { Action, Outcome, ToolCall } from "@/lib/protocol/attempt";
import type { FinalStatus } from "@/lib/protocol/status";

export type Fault = {
  kind:
    | "cut"
    | "cut_inside_frame"
    | "reset"
    | "reset_after_terminal"
    | "stall"
    | "hiccup"
    | "no_connection"
    | "rate_limit"
    | "missing_delta"
    | "repeated_delta"
    | "bad_json"
    | "split_characters"
    | "foreign_terminal"
    | "unknown_terminal"
    | "provider_error"
    | "output_limit"
    | "content_filter"
    | "refusal"
    | "unsupported_item"
    | "early_completion";
  /** How many text deltas pass before it strikes. Without one it strikes the terminal event. */
  position?: number;
};

/** The first attempt, once it is final. */
export type Expected = {
  text: string;
  status: FinalStatus;
  reason: string | null;
  outcome: Outcome | null;
  actions: Action[];
  toolStates?: ToolCall["state"][];
};

/** The prompt without its twist. The simulated model answers it in the same words, and without the fault. */
export function questionOf({ prompt }: Pick<Scenario, "prompt">): string {
  return prompt.replace(/, .*/, ".");
}

export type Scenario = {
  id: string;
  group: "Connection" | "Damaged stream" | "Early endings" | "Unusual success" | "Tools and data";
  title: string;
  /** Two sentences for somebody who is not an engineer: what happens, and why it matters. */
  description: string;
  /** Sent to the simulated model, this brings about the scenario: a question, then a comma and the twist. */
  prompt: string;
  /** What the model means to say. The invoice scenarios answer from their tool instead. */
  answer?: string;
  fault?: Fault;
  /** The fault strikes the round after the tool has run, not the first. */
  afterTool?: true;
  /** The turn carries this JSON Schema. */
  schema?: Record<string, unknown>;
  /** Whoever runs the scenario presses Stop once the expected text is there. */
  needsStop?: true;
  expected: Expected;
};
