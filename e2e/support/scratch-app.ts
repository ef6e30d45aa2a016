import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A Next app that uses `holdfast-chat/client` as docs/client.md shows. `npx next build` checks its types too. */
export function writeScratchApp(folder: string, holdfastUrl: string, key: string): void {
  const files = {
    "next.config.mjs": `export default {
      rewrites: () => [{ source: "/holdfast/api/:path*", destination: "${holdfastUrl}/api/:path*" }],
    };`,
    "app/layout.tsx": `export default ({ children }: { children: React.ReactNode }) => <html><body>{children}</body></html>;`,
    "app/server.ts": `export const server = { baseUrl: "/holdfast", headers: { Authorization: "Bearer ${key}" } };`,
    "app/[id]/page.tsx": `
      import { type Conversation, HoldfastTransport, request } from "holdfast-chat/client";
      import { server } from "../server";
      import { Answer, Chat } from "./chat";

      export default async function Page({ params }: { params: Promise<{ id: string }> }) {
        const { id } = await params;
        const direct = { ...server, baseUrl: "${holdfastUrl}" };
        const { turns } = await request<Conversation>("/api/conversations/" + id, { server: direct });
        return (
          <>
            <Chat id={id} saved={await new HoldfastTransport(direct).loadMessages(id)} />
            {turns.map(({ id, attempts }) => <Answer key={id} copy={attempts[0]} />)}
          </>
        );
      }`,
    "app/[id]/chat.tsx": `"use client";
      import { useChat } from "@ai-sdk/react";
      import type { UIMessage } from "ai";
      import { type AnswerMetadata, type Attempt, HoldfastTransport, useAttempt } from "holdfast-chat/client";
      import { server } from "../server";

      const transport = new HoldfastTransport(server);

      export function Chat({ id, saved }: { id: string; saved: UIMessage<AnswerMetadata>[] }) {
        const { messages, sendMessage } = useChat({ id, messages: saved, transport, resume: true });
        return (
          <main>
            {messages.map(({ id, parts, metadata }) => (
              <p key={id}>{parts.map((part) => part.type === "text" && part.text)} {metadata?.status}</p>
            ))}
            <button onClick={() => sendMessage({ text: "Hello" })}>Send</button>
          </main>
        );
      }

      export function Answer({ copy }: { copy: Attempt }) {
        const { attempt } = useAttempt(copy, { server });
        return <article>{attempt.text} {attempt.status}</article>;
      }`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
