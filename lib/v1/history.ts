import { Prisma } from "@/lib/db/generated/client";
import { isObject, tryParseJson } from "@/lib/json/parse";
import type { StoredAttempt } from "@/lib/log/read-attempts";
import { portableId } from "@/lib/prompt/messages";
import type { Message, Model, RoundRequest } from "@/lib/providers/types";
import type { Ask, Item } from "./ask";
import { refuse } from "./errors";
import { findResponses } from "./records";

type Said = Extract<Item, { role: "assistant" }>;
type Answer = Extract<Message, { role: "assistant" }>;

/** A call's id names its row, so that what the model needs back with it can be found. OpenAI takes 40 characters. */
export const callIdOf = (rowId: string): string => `call_${rowId.replaceAll("-", "")}`;
const rowIdOf = (callId: string): string | undefined => /^call_([\da-f]{32})$/.exec(callId)?.[1];

/** The caller's history, whole and in order. System messages are joined, since a provider takes them in one place. */
export async function historyOf(
  userId: string,
  ask: Ask,
  model: Model,
): Promise<Pick<RoundRequest, "system" | "messages">> {
  const field = ask.api === "chat" ? "messages" : "input";
  const items = await resolveReferences(userId, ask.items);
  const system = items.flatMap((item) => (item.role === "system" ? item.text : [])).join("\n\n");
  const messages = toMessages(items, field);
  // That dialect takes arguments only as an object.
  const calls = model.provider.api === "anthropic" ? items.flatMap((item) => ("calls" in item ? item.calls : [])) : [];
  const odd = calls.find((call) => call.arguments !== "" && !isObject(tryParseJson(call.arguments)));
  if (odd) throw refuse(field, `The arguments of ${odd.id} are not a JSON object, and cannot be passed on.`);
  return { system: system || undefined, messages: await withSignatures(userId, messages, model.id) };
}

/** Puts each call together with its result. The Responses API sends an answer's text and its calls as separate items. */
function toMessages(items: Item[], field: string): Message[] {
  const messages: Message[] = [];
  let waiting: Said["calls"] = [];
  const checkAnswered = (): void => {
    if (waiting[0]) throw refuse(field, `The tool call ${waiting[0].id} has no result.`);
  };

  for (const item of items) {
    const last = messages.at(-1);
    if (item.role === "tool") {
      const call = waiting.find(({ id }) => id === item.callId);
      if (!call) throw refuse(field, `The result for ${item.callId} follows no such tool call.`);
      // Every call is in its message already, so that results in another order leave the calls in theirs.
      Object.assign(call, { result: item.text });
      waiting = waiting.filter((other) => other !== call);
    } else if (item.role === "user") {
      checkAnswered();
      messages.push(item);
    } else if (item.role === "assistant") {
      const calls = item.calls.map((call) => ({ ...call, result: "", isError: false }));
      const sameAnswer =
        last?.role === "assistant" && last.calls.length === waiting.length && waiting.length + calls.length > 0;
      if (sameAnswer) Object.assign(last, { text: last.text + item.text, calls: [...last.calls, ...calls] });
      else {
        checkAnswered();
        messages.push({ ...item, calls });
      }
      waiting.push(...calls);
    }
  }
  checkAnswered();
  return messages;
}

/** The AI SDK sends the ids of an earlier response's items in their place, unless it is told `store: false`. */
async function resolveReferences(userId: string, items: Item[]): Promise<Item[]> {
  const responseOf = (itemId: string): string =>
    /^msg_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})_/.exec(itemId)?.[1] ?? "";
  const ids = items.flatMap((item) => (item.role === "reference" && responseOf(item.id)) || []);
  const stored = ids.length > 0 ? await findResponses(userId, Prisma.sql`a.id = ANY(${ids}::uuid[])`) : [];
  const told = new Set<StoredAttempt>();

  return items.flatMap((item): Item[] => {
    if (item.role !== "reference") return [item];
    if (item.id.startsWith("rs_")) return [];
    const response = stored.find(({ id, endedAt }) => endedAt && id === responseOf(item.id));
    if (!response)
      throw refuse("input", `No item ${item.id} is kept. Send the item itself, as SDKs do with store: false.`);
    // Its text is stored in one piece, however many items it was sent as.
    if (told.has(response)) return [];
    told.add(response);
    return [{ role: "assistant", text: response.text + response.refusal, calls: [] }];
  });
}

/** Gives a model back its own call ids and signed reasoning, for which OpenAI's formats have no place. */
async function withSignatures(userId: string, messages: Message[], modelId: string): Promise<Message[]> {
  const rowIds = messages.flatMap((message) =>
    message.role === "user" ? [] : message.calls.flatMap(({ id }) => rowIdOf(id) ?? []),
  );
  if (rowIds.length === 0) return messages;
  const stored = await findResponses(
    userId,
    Prisma.sql`a.model = ${modelId} AND a.id IN (SELECT "attemptId" FROM "ToolCall" WHERE id = ANY(${rowIds}::uuid[]))`,
  );
  const byFirstCall = new Map(stored.map((response) => [callIdOf(response.calls[0]?.id ?? ""), response]));
  return messages.map((message) =>
    message.role === "user" ? message : restore(message, byFirstCall.get(message.calls[0]?.id ?? "")),
  );
}

function restore(answer: Answer, response: StoredAttempt | undefined): Answer {
  const rows = response?.calls ?? [];
  const calls = answer.calls.map((call) => {
    const row = rows.find(({ id }) => callIdOf(id) === call.id);
    return { ...call, id: row?.providerCallId ?? (rowIdOf(call.id) ? portableId(call.id) : call.id) };
  });
  // These can hold the answer's text, so they must not undo the caller's edit of it.
  const unchanged = response?.text.trim() === answer.text.trim() && rows.length === calls.length;
  return { ...answer, calls, providerItems: (unchanged && rows[0]?.providerItems) || undefined };
}
