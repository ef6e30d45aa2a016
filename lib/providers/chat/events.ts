export type Fragment = {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string | object };
  extra_content?: unknown;
};

export type ReasoningDetail = { type?: string; index?: number; text?: string; summary?: string; signature?: string };

type ContentPart = { type?: string; text?: string; thinking?: { text?: string }[] };

export type ChunkDelta = {
  content?: string | ContentPart[];
  refusal?: string;
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: ReasoningDetail[];
  tool_calls?: Fragment[];
  function_call?: Fragment["function"];
  annotations?: unknown;
  audio?: unknown;
  images?: unknown[];
};

export type Usage = {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number };
};

export type Chunk = {
  id?: string;
  object?: string;
  choices?: {
    index?: number;
    delta?: ChunkDelta;
    message?: ChunkDelta;
    finish_reason?: string;
    native_finish_reason?: string;
    error?: unknown;
  }[];
  citations?: unknown;
  search_results?: unknown;
  usage?: Usage;
  x_groq?: { usage?: Usage };
  error?: unknown;
};

/** What a server may demand back with its calls. */
export type ChatItems = {
  reasoning_content?: string;
  reasoning_details?: ReasoningDetail[];
  /** Gemini's thought signatures, in the order of the calls. */
  extraContent: unknown[];
};
