import assert from "node:assert/strict";
import { Random } from "@/e2e/chaos/random";
import { launch } from "@/e2e/support/launch";
import type { Client } from "@/lib/testing/client";
import { createDatabase } from "@/lib/testing/database";
import { chatGpt, type Node } from "@/lib/testing/exported-chats";
import { pdf } from "@/lib/testing/files";
import { metered, type Sample, scene, timed, type World } from "./scene";
import { longPhrases, seedChats } from "./seed";
import { prose, words } from "./text";

async function upload(client: Client, name: string, body: BodyInit): Promise<string> {
  const response = await client.fetch(`/api/attachments?name=${name}`, { body });
  assert.equal(response.status, 201);
  return (await response.json()).id;
}

/** Uploads the file, sends it, and waits for the answer. */
function attach({ client, provider }: World, name: string, body: BodyInit): Promise<Sample> {
  provider.onRequest((exchange) => exchange.text("I have read it.").finish());
  return timed(async () => {
    const attachments = [await upload(client, name, body)];
    const { id } = await client.post("/api/conversations");
    const attempt = await client.post(`/api/conversations/${id}/turns`, { text: "Read this.", attachments });
    assert.equal((await client.ended(attempt.id)).status, "completed");
  });
}

function command({ app }: World, args: string[], DATABASE_URL: string): Promise<Sample> {
  const { child, exited, output } = launch(args, app.folder, { DATABASE_URL });
  return metered(child.pid, async () => assert.equal(await exited, 0, output()));
}

function contract(pages: number): Buffer<ArrayBuffer> {
  const random = new Random("contract");
  const page = (): string => Array.from({ length: 45 }, () => words(random, 14).slice(0, 75)).join("\n");
  return pdf(Array.from({ length: pages }, page));
}

function chatGptExport(chats: number): string {
  const random = new Random("export");
  const phrases = longPhrases();
  const message = (_: unknown, n: number): Node => {
    const { question, answer } = random.pick(phrases);
    const [role, text] = n % 2 ? ["assistant", answer + random.pick(phrases).answer] : ["user", question];
    return [`${n}`, n ? `${n - 1}` : null, role, text];
  };
  return JSON.stringify(
    Array.from({ length: chats }, (_, n) => chatGpt(`Chat ${n}`, Array.from({ length: 20 }, message))),
  );
}

export const transferScenes = [
  scene({
    unit: "pages",
    usual: 30,
    cases: {
      "attach a text file and send it": (world) =>
        attach(world, "notes.md", prose(new Random("notes"), world.size * 3000)),
      "attach a PDF and send it": (world) => {
        const random = new Random("pages");
        return attach(world, "report.pdf", pdf(Array.from({ length: world.size }, () => words(random, 12))));
      },
    },
  }),

  scene({
    unit: "pages",
    usual: 100,
    async prepare({ client, size }) {
      const attachments = [await upload(client, "contract.pdf", contract(size))];
      const { id } = await client.post("/api/conversations");
      return { turns: `/api/conversations/${id}/turns`, attachments };
    },
    cases: {
      "upload a PDF of full pages": ({ client, size }) => timed(() => upload(client, "contract.pdf", contract(size))),
      "answer from a search of that PDF": ({ client, provider }, { turns, attachments }) => {
        const query = words(new Random("query"), 6);
        provider.onRequest((exchange) => {
          const hasSearched = exchange.body.input.at(-1).type === "function_call_output";
          (hasSearched ? exchange.text("Found.") : exchange.call("search_files", { query })).finish();
        });
        return timed(async () => {
          const { sources } = await client.ended(
            (await client.post(turns, { text: query, attachments, model: "mock/small" })).id,
          );
          assert(sources[0].places.length > 0);
        });
      },
    },
  }),

  scene({
    unit: "messages",
    usual: 4000,
    once: true,
    prepare: ({ app, size }) => seedChats(app, { chats: size / 20, turns: 10, phrases: longPhrases() }),
    cases: {
      "export everything": ({ app, client, size }) =>
        metered(app.process.child.pid, async () => {
          assert.ok((await (await client.fetch("/api/export")).blob()).size > size * 20);
        }),
      "holdfast backup": (world) => command(world, ["backup", "backup.zip"], world.app.databaseUrl),
      "holdfast restore": async (world) => {
        await command(world, ["backup", "restored.zip"], world.app.databaseUrl);
        return command(world, ["restore", "restored.zip"], await createDatabase());
      },
      "import from ChatGPT": ({ app, client, size }) => {
        const body = chatGptExport(size / 20);
        return metered(app.process.child.pid, async () => {
          const response = await client.fetch("/api/import", { body });
          assert.deepEqual(await response.json(), { imported: size / 20, skipped: [] });
        });
      },
    },
  }),
];
