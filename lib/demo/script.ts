import { config } from "@/lib/config";
import { isObject, tryParseJson } from "@/lib/json/parse";
import { continueInstruction } from "@/lib/prompt/messages";
import { type Excerpt, excerptsOf } from "@/lib/protocol/passages";
import { truncate } from "@/lib/protocol/text";
import type { AnsweredCall, Message, RoundRequest } from "@/lib/providers/types";
import { afterInvoice, backoff, beforeInvoice, introduction, lighthouse } from "./answers";
import { exampleOf } from "./example";
import { type Fault, questionOf, type Scenario } from "./scenario";
import { recoveryDemo, scenarios } from "./scenarios";

/** It reads no further, because its patterns are slow on a long text. */
const maxPrompt = 4000;

const scripted: Pick<Scenario, "prompt" | "answer" | "schema" | "fault" | "afterTool">[] = [...scenarios, recoveryDemo];

type Reply = { text: string; reasoning?: string; call?: { name: string; arguments: object } };

/** Decides what the simulated model says in this round, and how that breaks. */
export function scriptFor(request: RoundRequest): Reply & { fault?: Fault } {
  const { messages, attempt } = request;
  const continuing = (message: Message): boolean =>
    message.role === "user" && message.text.endsWith(continueInstruction);
  const start = messages.findLastIndex((message) => message.role === "user" && !continuing(message));
  // A turn that got no answer is joined to the next one, so the newest request is the last paragraph.
  const prompt = messages[start]?.text.trim().split("\n\n").at(-1)?.slice(0, maxPrompt) ?? "";
  const since = messages.slice(start + 1);
  const said = since.filter((message) => message.role === "assistant");
  const call = said.flatMap((message) => message.calls).at(-1);
  const scenario = scripted.find((candidate) => candidate.prompt === prompt);
  const { answer, schema } = scenario ?? scenarios.find((candidate) => questionOf(candidate) === prompt) ?? {};
  const reply = answer && (schema || !request.schema) ? thoughtful(answer) : replyTo(prompt, request, call);

  if (since.some(continuing)) {
    const rest = remainder(reply.text, said.map((message) => message.text).join(""));
    return {
      text: rest || (reply.call || request.schema ? "" : "That was the whole answer: nothing was missing."),
      call: reply.call,
    };
  }
  const due = (attempt?.kind ?? "initial") === "initial" && Boolean(scenario?.afterTool) === Boolean(call);
  return { ...reply, fault: due ? scenario?.fault : undefined };
}

function replyTo(prompt: string, { tools, schema }: RoundRequest, call: AnsweredCall | undefined): Reply {
  const offered = (name: string): boolean => tools.some((tool) => tool.name === name);
  if (schema) return { text: JSON.stringify(exampleOf(schema), null, 2) };
  // A call that an earlier attempt abandoned is asked for again. One that the person denied is not.
  if (call && !(call.isError && call.result.includes("never ran"))) return { text: report(call) };
  const named = namedCall(prompt, tools);
  if (offered("search_files") && !named)
    return { text: "", call: { name: "search_files", arguments: { query: prompt.slice(0, 1000) } } };
  if (named) return { text: "I will call it.\n\n", call: named };
  if (/\b(list|show|which|how many)\b.*\binvoices\b/i.test(prompt) && offered("list_invoices")) {
    return { text: "I will look them up.\n\n", call: { name: "list_invoices", arguments: {} } };
  }
  if (/\binvoice\b/i.test(prompt) && offered("create_invoice")) {
    return { text: beforeInvoice, call: { name: "create_invoice", arguments: invoiceFrom(prompt) } };
  }
  if (/lighthouse/i.test(prompt)) return thoughtful(lighthouse);
  return thoughtful(/\b(code|retry|typescript|function)\b/i.test(prompt) ? backoff : introduction);
}

/** "Call open_ticket {…}" lets a new tool be tried without a key. Beside real models, nobody chooses calls by hand. */
function namedCall(prompt: string, tools: RoundRequest["tools"]): Reply["call"] {
  const [, name, json = ""] = /^call ([\w-]+)[^{]*(\{.*\})?/is.exec(prompt) ?? [];
  const tool = tools.find((offer) => offer.name === name);
  if (!tool || config().providers.length > 0) return undefined;
  const args = tryParseJson(json) ?? exampleOf(tool.parameters);
  return { name: tool.name, arguments: isObject(args) ? args : {} };
}

function thoughtful(text: string): Reply {
  return { text, reasoning: "I should give the main point first, then the details in order." };
}

function invoiceFrom(prompt: string): object {
  const customer = /\b(?:for|to) (\p{Lu}[\p{L}&]*(?: \p{Lu}[\p{L}&]*){0,4})/u.exec(prompt)?.[1] ?? "Acme";
  const amount = Number(/\d[\d,]{0,10}(\.\d\d?)?/.exec(prompt)?.[0].replaceAll(",", "") ?? 1200);
  return { customer, amount, description: "Consulting" };
}

function report({ name, result, isError }: AnsweredCall): string {
  if (isError)
    return `I cannot confirm that it was done. I was told:\n\n> ${result.slice(0, 500).replaceAll("\n", "\n> ")}`;
  if (name === "search_files") return quotation(excerptsOf({ name, result }));
  const json = tryParseJson(result);
  const rows = [isObject(json) ? (Object.values(json).find(Array.isArray) ?? json) : json].flat().filter(isObject);
  const details = json === undefined ? result.slice(0, 2000) : table(rows);
  if (name === "create_invoice") return `${afterInvoice}\n\n${details}`;
  if (name === "list_invoices" && !details) return "There are no invoices yet.";
  return `Here is what I found:\n\n${details || result.slice(0, 2000)}`;
}

function quotation([file]: Excerpt[]): string {
  const [passage] = file?.passages ?? [];
  if (!file || !passage) return "I am a simulated model, and found none of those words in the files.";
  const quoted = truncate(passage.text.trim(), 400).replaceAll("\n", "\n> ");
  return `I am a simulated model, so I can only quote. This is from ${file.name}, ${passage.place}:\n\n> ${quoted}`;
}

function table(rows: Record<string, unknown>[]): string {
  const columns = Object.keys(rows[0] ?? {});
  if (columns.length === 0) return "";
  const lines = [columns, columns.map(() => "---"), ...rows.map((row) => columns.map((column) => String(row[column])))];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replace(/[|\n]/g, " ")).join(" | ")} |`).join("\n");
}

/** What is left of `text` after the longest start of it that `said` ends with. */
function remainder(text: string, said: string): string {
  if (said.includes(text.trim())) return "";
  let length = Math.min(text.length, said.length);
  while (!said.endsWith(text.slice(0, length))) length--;
  return text.slice(length);
}
