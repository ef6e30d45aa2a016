export type Part = { type?: string; text?: string; refusal?: string; annotations?: unknown };

export type Item = {
  type?: string;
  id?: string;
  status?: string;
  content?: Part[];
  summary?: Part[];
  encrypted_content?: string;
  call_id?: string;
  name?: string;
  arguments?: string;
};

export type Response = {
  id?: string;
  status?: string;
  output?: Item[];
  error?: unknown;
  incomplete_details?: { reason?: string };
  usage?: { input_tokens?: number; output_tokens?: number; input_tokens_details?: { cached_tokens?: number } };
};

export type ResponsesEvent = {
  type?: string;
  sequence_number?: number;
  response?: Response;
  item?: Item;
  item_id?: string;
  output_index?: number;
  content_index?: number;
  summary_index?: number;
  delta?: string;
  text?: string;
  refusal?: string;
  arguments?: string;
  annotation?: unknown;
  error?: unknown;
};
