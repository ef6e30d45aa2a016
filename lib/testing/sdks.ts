import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { jsonSchema, stepCountIs, streamText, tool } from "ai";
import OpenAI from "openai";

// The two SDKs that most apps are built on, each used as its own docs show, and each of its signals heeded.

Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });

export type Target = {
  baseURL: string;
  apiKey: string;
  model: string;
  signal?: AbortSignal;
  onText?(text: string): void;
};

/** `early` is an end that the SDK reports as other than a normal one, with no error. */
export type Seen = { text: string; end: "finished" | "early" | "error"; ran: number };

const prompt = "Go on.";
const parameters = { type: "object", properties: { customer: { type: "string" } } } as const;
const invoiceTool = { name: "create_invoice", description: "Creates an invoice.", parameters };

type Client = (target: Target, say: (delta: string) => void, run: () => string) => Promise<"finished" | "early">;

const chat: Client = async ({ model, signal, baseURL, apiKey }, say, run) => {
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: prompt }];
  for (;;) {
    const body = { model, messages, tools: [{ type: "function", function: invoiceTool } as const] };
    const stream = new OpenAI({ baseURL, apiKey }).chat.completions.stream(body, { signal }).on("content", say);
    const { message, finish_reason } = (await stream.finalChatCompletion()).choices[0];
    if (finish_reason !== "tool_calls") return finish_reason === "stop" ? "finished" : "early";
    messages.push(message, ...message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: run() })));
  }
};

const responses: Client = async ({ model, signal, baseURL, apiKey }, say, run) => {
  const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: prompt }];
  for (;;) {
    const body = { model, input, tools: [{ type: "function", strict: false, ...invoiceTool } as const] };
    const stream = new OpenAI({ baseURL, apiKey }).responses.stream(body, { signal });
    const { status, output } = await stream.on("response.output_text.delta", ({ delta }) => say(delta)).finalResponse();
    const calls = output.filter((item) => item.type === "function_call");
    if (status !== "completed" || calls.length === 0) return status === "completed" ? "finished" : "early";
    input.push(...output, ...calls.map(({ call_id }) => ({ type: "function_call_output", call_id, output: run() })));
  }
};

const vercel =
  (modelOf): Client =>
  async (target, say, run) => {
    const result = streamText({
      model: modelOf(target),
      prompt,
      tools: { create_invoice: tool({ inputSchema: jsonSchema(parameters), execute: async () => run() }) },
      stopWhen: stepCountIs(3),
      abortSignal: target.signal,
      onError: () => {},
    });
    for await (const part of result.fullStream) {
      if (part.type === "text-delta") say(part.text);
      if (part.type === "error" || part.type === "abort") throw new Error(part.type);
    }
    return (await result.finishReason) === "stop" ? "finished" : "early";
  };

export const sdks = [
  { name: "openai", api: "chat", client: chat },
  { name: "openai", api: "responses", client: responses },
  { name: "ai", api: "chat", client: vercel((target) => createOpenAI(target).chat(target.model)) },
  { name: "ai", api: "responses", client: vercel((target) => createOpenAI(target).responses(target.model)) },
  { name: "ai", api: "anthropic", client: vercel((target) => createAnthropic(target)(target.model)) },
] as const;

export async function runSdk({ client }: (typeof sdks)[number], target: Target): Promise<Seen> {
  const seen = { text: "", ran: 0 };
  const say = (delta: string): void => {
    seen.text += delta;
    target.onText?.(seen.text);
  };
  const end = await client(target, say, () => JSON.stringify({ number: ++seen.ran })).catch(() => "error" as const);
  return { ...seen, end };
}
