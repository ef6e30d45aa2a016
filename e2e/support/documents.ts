// Sends every document in a folder through a real app, and checks what the provider gets: see docs/attachments.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import startTestPostgres from "@/lib/testing/postgres";
import { startProvider } from "@/lib/testing/provider";
import { startApp } from "./app";
import { killLaunched } from "./launch";

/** `contains` is in order, and an entry between slashes is a regular expression. */
type Expected = { file: string; contains?: string[]; lacks: string[]; images?: boolean };

const folder = process.argv[2];
assert(folder, "Name the folder of documents: npm run test:documents -- <folder>");
const manifest: Expected[] = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
assert(manifest.length > 0, `The manifest in ${folder} lists nothing.`);

function patternOf(wanted: string): RegExp {
  return new RegExp(/^\/(.+)\/$/.exec(wanted)?.[1] ?? wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
}

const stopPostgres = await startTestPostgres();
const provider = await startProvider();
try {
  const app = await startApp({ yaml: { providers: [{ id: "mock", api: "chat", baseUrl: provider.baseUrl }] } });
  const client = await app.admin();
  for (const { file, contains = [], lacks, images = false } of manifest) {
    const upload = await client.fetch(`/api/attachments?name=${file}`, { body: readFileSync(join(folder, file)) });
    const stored = await upload.json();
    assert.equal(upload.status, 201, stored.error?.message);
    const { id } = await client.post("/api/conversations", { title: file });
    await client.post(`/api/conversations/${id}/turns`, { text: "", attachments: [stored.id] });
    const exchange = await provider.next();
    exchange.finish();

    const { content } = exchange.body.messages.at(-1);
    assert.equal(Array.isArray(content), images, `${file}: pictures`);
    const text: string = images ? content.at(-1).text : content;
    let rest = text.slice(text.indexOf("\n"));
    for (const wanted of contains) {
      const match = patternOf(wanted).exec(rest);
      assert(match, `${file} lacks ${wanted}, or has it out of order`);
      rest = rest.slice(match.index + match[0].length);
    }
    for (const unwanted of lacks) assert(!text.includes(unwanted), `${file} has ${unwanted}`);
    console.log(`ok  ${file}  ${stored.warning ?? ""}`);
  }
} finally {
  await killLaunched();
  await provider.close();
  await stopPostgres();
}
