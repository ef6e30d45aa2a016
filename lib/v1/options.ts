import type { Api } from "@/lib/config/providers";
import { isObject } from "@/lib/json/parse";
import type { Model } from "@/lib/providers/types";
import type { Ask, Options } from "./ask";
import { refuse } from "./errors";

type Fields = Record<string, unknown>;

/** How each dialect says each option. One that has no entry, or gives nothing, has no way to say it. */
type Spellings = {
  [Name in keyof Options]-?: Partial<
    Record<Api, (value: NonNullable<Options[Name]>, all: Options) => Fields | undefined>
  >;
};

const as =
  (name: string) =>
  (value: unknown): Fields => ({ [name]: value });
const same = (name: string, ...apis: Api[]): Record<string, (value: unknown) => Fields> =>
  Object.fromEntries(apis.map((api) => [api, as(name)]));
const nothing = (): Fields => ({});

const spellings: Spellings = {
  temperature: same("temperature", "chat", "responses", "anthropic"),
  top_p: same("top_p", "chat", "responses", "anthropic"),
  top_k: same("top_k", "chat", "anthropic"),
  seed: same("seed", "chat"),
  frequency_penalty: same("frequency_penalty", "chat"),
  presence_penalty: same("presence_penalty", "chat"),
  logit_bias: same("logit_bias", "chat"),
  stop: { chat: as("stop"), anthropic: as("stop_sequences") },
  reasoning_effort: {
    chat: as("reasoning_effort"),
    responses: (effort) => ({ reasoning: { effort } }),
    anthropic: (effort) => ({ output_config: { effort } }),
  },
  // It changes what is shown of the reasoning, and not the answer.
  reasoning_summary: { chat: nothing, responses: (summary) => ({ reasoning: { summary } }), anthropic: nothing },
  verbosity: { chat: as("verbosity"), responses: (verbosity) => ({ text: { verbosity } }) },
  response_format: {
    chat: ({ type, ...named }) => ({ response_format: { type, ...("schema" in named && { json_schema: named }) } }),
    responses: (format) => ({ text: { format } }),
    anthropic: (format) =>
      format.type === "json_schema"
        ? { output_config: { format: { type: format.type, schema: format.schema } } }
        : undefined,
  },
  tool_choice: {
    chat: (choice) => ({
      tool_choice: isObject(choice) ? { type: "function", function: { name: choice.name } } : choice,
    }),
    responses: (choice) => ({ tool_choice: isObject(choice) ? { type: "function", name: choice.name } : choice }),
    anthropic: (choice) => ({
      tool_choice: isObject(choice)
        ? { type: "tool", name: choice.name }
        : { type: choice === "required" ? "any" : choice },
    }),
  },
  parallel_tool_calls: {
    ...same("parallel_tool_calls", "chat", "responses"),
    anthropic: (parallel, { tool_choice: choice }) =>
      parallel || choice === "none"
        ? {}
        : { tool_choice: { ...(!choice && { type: "auto" }), disable_parallel_tool_use: true } },
  },
};

/** Where the Responses API has its own name for an option. */
const responsesNames: Partial<Record<keyof Options, string>> = {
  response_format: "text.format",
  verbosity: "text.verbosity",
  reasoning_effort: "reasoning.effort",
};

/** The caller's options as fields of the provider's request, over the operator's `extraBody`. None is dropped. */
export function spellOptions(ask: Ask, { id, provider, extraBody = {} }: Model): Fields {
  const options = { ...ask.options };
  // With no tools these say nothing, and providers refuse them.
  if (ask.tools.length === 0) options.parallel_tool_calls = undefined;
  if (ask.tools.length === 0 && (options.tool_choice === "auto" || options.tool_choice === "none"))
    options.tool_choice = undefined;

  const fields: Fields = {};
  for (const name of Object.keys(spellings) as (keyof Options)[]) {
    if (options[name] === undefined) continue;
    const switchedOff = name === "response_format" && provider.nativeSchema === false;
    const spelled = !switchedOff && spellings[name][provider.api]?.(options[name] as never, options);
    if (!spelled) {
      throw refuse(
        (ask.api === "responses" && responsesNames[name]) || name,
        `It cannot be passed on to ${id}. Leave it out.`,
      );
    }
    for (const [field, value] of Object.entries(spelled)) {
      const before = fields[field] ?? (/^(reasoning|text|output_config)$/.test(field) && extraBody[field]);
      fields[field] = isObject(before) && isObject(value) ? { ...before, ...value } : value;
    }
  }
  return fields;
}
