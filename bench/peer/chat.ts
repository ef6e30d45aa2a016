import { openai } from "@ai-sdk/openai";
import {
  convertToModelMessages,
  createUIMessageStreamResponse,
  generateId,
  streamText,
  toUIMessageStream,
  type UIMessage,
} from "ai";
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });

async function load(id: string): Promise<UIMessage[]> {
  return (await pool.query("SELECT messages FROM chat WHERE id = $1", [id])).rows[0]?.messages ?? [];
}

async function save(id: string, messages: UIMessage[]): Promise<void> {
  const upsert = "INSERT INTO chat VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET messages = excluded.messages";
  await pool.query(upsert, [id, JSON.stringify(messages)]);
}

type Consumer = Parameters<typeof createUIMessageStreamResponse>[0]["consumeSseStream"];

/** The AI SDK's way to persist a chat: load it, stream the answer, and save it at the end. It has no sign-in. */
export async function answer(request: Request, consumeSseStream?: Consumer): Promise<Response> {
  const { id, message }: { id: string; message: UIMessage } = await request.json();
  const originalMessages = [...(await load(id)), message];
  const { stream } = streamText({ model: openai("m"), messages: await convertToModelMessages(originalMessages) });
  return createUIMessageStreamResponse({
    stream: toUIMessageStream({
      stream,
      originalMessages,
      generateMessageId: generateId,
      onEnd: ({ messages }) => save(id, messages),
    }),
    consumeSseStream,
  });
}
