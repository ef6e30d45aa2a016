import type { DocumentAttempt, DocumentTurn } from "@/lib/chats/export/document";
import type { Ending } from "@/lib/protocol/status";
import { truncate } from "@/lib/protocol/text";
import { verdict } from "@/lib/protocol/verdict";
import { type Message, paragraphs, unfinished } from "./message";

/** Where the walk down one branch stands. `open` is true while no other branch shares the attempt. */
export type Place = { turn?: DocumentTurn; attempt?: DocumentAttempt; open?: boolean; reasoning?: string; at: number };

export const iso = (time: number): string => new Date(time).toISOString();

export function slug(source: string): string {
  return source.toLowerCase().replace(" ", "-");
}

/** Grows turns and attempts from messages, each of which is added at the place that its parent left. */
export class TurnTree {
  readonly turns: DocumentTurn[] = [];
  /** To be applied when the texts are whole: judging a text at each step of its growth would copy it each time. */
  readonly endings = new Map<DocumentAttempt, Ending>();
  latest = 0;
  #unanswered = new Map<string, DocumentAttempt>();
  #lastAmong = new Map<unknown, number>();

  constructor(private readonly source: string) {}

  add(message: Message, from: Place): Place {
    const at = message.at ?? from.at;
    const reasoning = paragraphs([from.reasoning, message.reasoning]);
    const blank = message.text === "" && message.ending?.kind === "completed" && (from.attempt || !from.turn);
    if (message.role === "other" || blank) return { ...from, at, reasoning };
    if (message.role === "user") {
      const follows = from.attempt ?? this.noAnswer(from);
      return { at, turn: this.#turn(message.id, follows?.id ?? null, message.text, at) };
    }

    const turn = from.turn ?? this.#turn(`before ${message.id}`, null, "[The assistant spoke first.]", at);
    const before = from.attempt;
    // Words, a tool, then more words are one answer. Only what goes on from a break is an attempt of its own.
    const afterWhole = before && this.endings.get(before)?.kind === "completed";
    const joined = afterWhole && from.open;
    const attempt = joined ? before : this.#attempt(message.id, turn, before, at);
    const gap = afterWhole && before.text && message.text ? "\n\n" : "";
    attempt.text += gap + message.text;
    attempt.reasoning = paragraphs([attempt.reasoning, reasoning]);
    if (message.model) attempt.model = `${slug(this.source)}/${truncate(message.model, 200)}`;
    attempt.diagnostics = { importedFrom: this.source, terminalType: message.terminalType, message: message.error };
    this.endings.set(attempt, message.ending ?? unfinished);
    return { at, turn, attempt, open: true };
  }

  /** An attempt that says that the export has no answer at this place. */
  noAnswer({ turn, attempt: before, reasoning = "", at }: Place): DocumentAttempt | undefined {
    if (!turn) return undefined;
    const id = `after ${before?.id ?? turn.id}`;
    const attempt = this.#unanswered.get(id) ?? Object.assign(this.#attempt(id, turn, before, at), { reasoning });
    this.#unanswered.set(id, attempt);
    return attempt;
  }

  #turn(id: string, followsId: string | null, text: string, at: number): DocumentTurn {
    const createdAt = this.#after(followsId, at);
    const turn = { id, followsId, text, schema: null, attachments: [], presetId: null, createdAt, attempts: [] };
    this.turns.push(turn);
    return turn;
  }

  #attempt(id: string, turn: DocumentTurn, before: DocumentAttempt | undefined, at: number): DocumentAttempt {
    const createdAt = this.#after(turn, at);
    const content = { text: "", reasoning: "", refusal: "", toolCalls: [], diagnostics: { importedFrom: this.source } };
    const attempt: DocumentAttempt = {
      id,
      model: `${slug(this.source)}/unknown`,
      continuesId: before?.id ?? null,
      lastSeq: 1,
      effort: null,
      automatic: false,
      imported: true,
      sources: [],
      structured: null,
      ...content,
      ...verdict(content, unfinished),
      createdAt,
      endedAt: createdAt,
      kind: before ? "continue" : turn.attempts.length > 0 ? "retry" : "initial",
    };
    turn.attempts.push(attempt);
    return attempt;
  }

  /** Versions and attempts are shown in the order of their times, so no two siblings may share one. */
  #after(siblings: unknown, at: number): string {
    const time = Math.max(at, (this.#lastAmong.get(siblings) ?? 0) + 1);
    this.#lastAmong.set(siblings, time);
    this.latest = Math.max(this.latest, time);
    return iso(time);
  }
}
