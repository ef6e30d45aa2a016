import type { Fault } from "./scenario";

/** What each fault does, in words. `finished` says whether the answer is then whole, where the fault decides that. */
export const effects: Record<Fault["kind"], { words: string; finished?: boolean }> = {
  cut: { finished: false, words: "The connection closed before the model confirmed its answer." },
  cut_inside_frame: { finished: false, words: "The connection closed in the middle of a piece." },
  reset: { finished: false, words: "The connection broke before the answer ended." },
  no_connection: { finished: false, words: "The connection broke before the model could answer." },
  stall: { finished: false, words: "The model fell silent before the answer ended." },
  missing_delta: { finished: false, words: "A piece of the answer never arrived." },
  bad_json: { finished: false, words: "A piece of the answer was unreadable." },
  foreign_terminal: { finished: false, words: "The confirmation belonged to another answer." },
  unknown_terminal: { finished: false, words: "The provider never said that the answer was finished." },
  provider_error: { finished: false, words: "The provider failed before the answer ended." },
  output_limit: { finished: false, words: "A length limit cut the answer short." },
  content_filter: { finished: false, words: "A filter cut the answer short." },
  refusal: { finished: true, words: "The model finished, with a refusal." },
  unsupported_item: { finished: true, words: "The model finished, with nothing that a chat can show." },
  early_completion: { finished: true, words: "The model finished, without a word." },
  reset_after_terminal: { words: "The connection broke just after the end." },
  rate_limit: { words: "The provider was busy, and asked for a second's wait." },
  repeated_delta: { words: "A piece of the answer arrived twice." },
  split_characters: { words: "Letters were split between packets." },
  hiccup: { words: "The answer paused." },
};
