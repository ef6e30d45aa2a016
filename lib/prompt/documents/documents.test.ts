import { afterAll, expect, test } from "vitest";
import { config } from "@/lib/config";
import { estimateTokens } from "@/lib/providers/context-window";
import { pdf, scannedPage } from "@/lib/testing/files";
import { startProvider } from "@/lib/testing/provider";
import { serveRoutes } from "@/lib/testing/routes";

const provider = await startProvider();
const model = (id, settings) => ({
  ...provider.model("chat", { id, contextWindow: 32_000, ...settings }).provider,
  models: ["model"],
});
config().providers.push(model("tools"), model("plain", { tools: false }));
const { admin, newPerson } = await serveRoutes();
const [{ client: author }, { client: colleague }] = [await newPerson(), await newPerson()];
afterAll(provider.close);

const filler = "The supplier shall keep the harbour equipment in good order and report every month.\n".repeat(25);
const upload = async (name, body, client = author) =>
  (await (await client.fetch(`/api/attachments?name=${name}`, { body })).json()).id;
const fact = "Either party may terminate with 47 days of notice.";
const contract = pdf(Array.from({ length: 300 }, (_, index) => (index === 216 ? `${filler}${fact}` : filler)));
const contractId = await upload("contract.pdf", contract);
const { id: conversationId } = await author.post("/api/conversations");

const policy = (number) =>
  `Policy ${number}\n${filler}${number === 17 ? "Parental leave lasts 26 weeks.\n" : ""}${filler}`;
const policies = [];
for (let number = 1; number <= 30; number++) policies.push(await upload(`policy-${number}.txt`, policy(number)));
const preset = { name: "HR", shared: true };
const { id: presetId } = await author.post("/api/presets", { ...preset, files: policies });

async function ask(client, json, id?) {
  const path = `/api/conversations/${id ?? (await client.post("/api/conversations")).id}`;
  const attempt = await client.post(`${path}/turns`, json);
  return { path, attemptId: attempt.id, exchange: await provider.next(), ended: () => client.ended(attempt.id) };
}

/** Has the model call a tool, and gives its next request with the result. */
async function call(exchange, name, args) {
  exchange.call(name, args).finish();
  const next = await provider.next();
  expect(estimateTokens(JSON.stringify(next.body))).toBeLessThan(24_000);
  return Object.assign(next, { result: next.body.messages.at(-1).content });
}
const sent = ({ body }) => JSON.stringify(body.messages);
const read = (sources) => sources.filter(({ places }) => places?.length !== 0);

test("a model with tools finds one page of 300, and the receipt names what it was sent", async () => {
  const { notes } = await author.post("/api/attachments/check", { attachments: [contractId] });
  expect(notes[contractId]).toContain("read in parts");
  const { exchange, ended } = await ask(
    author,
    { text: "How can we end it?", attachments: [contractId] },
    conversationId,
  );
  expect(exchange.body.tools.map((tool) => tool.function.name)).toEqual(["search_files", "read_file"]);
  expect(sent(exchange)).toMatch(/contract.pdf\\", 300 pages. Outline/);
  expect(sent(exchange)).not.toContain(fact);

  const searched = await call(exchange, "search_files", { query: "termination notices" });
  expect(searched.result).toContain(fact);
  (await call(searched, "read_file", { file: "contract.pdf", from: 41 })).text("47 days.").finish();
  const places = ["page 41", "page 42", "page 43", "page 217"];
  expect((await ended()).sources).toMatchObject([
    { attachmentId: contractId, places, summary: "pages 41–43 and 217 of 300" },
  ]);
});

test("a later turn is not sent the old passages, and one that reads nothing says so", async () => {
  const { exchange, ended } = await ask(author, { text: "Thanks" }, conversationId);
  expect(sent(exchange)).toContain("47 days.");
  expect(sent(exchange)).not.toContain(fact);
  exchange.text("Welcome.").finish();
  expect((await ended()).sources).toMatchObject([{ places: [], summary: "none of 300 pages" }]);
});

test("a model that tries to read it all is stopped at its window, and both it and the person are told", async () => {
  let { exchange, ended } = await ask(author, { text: "Summarise it" }, conversationId);
  exchange = await call(exchange, "read_file", { file: "contract.pdf", from: 1, to: 300 });
  const [, next] = /This stops before number (\d+)/.exec(exchange.result);
  exchange = await call(exchange, "read_file", { file: "contract.pdf", from: 200, to: 300 });
  exchange = await call(exchange, "read_file", { file: "contract.pdf", from: 100 });
  expect(exchange.result).toContain("no room to read more");
  exchange.text("Part of it.").finish();
  expect((await ended()).sources[0].summary).toMatch(new RegExp(`^pages 1–${next - 1}( and 200–2\\d\\d)? of 300$`));
});

test("a model without tools is sent the pages that match its question", async () => {
  const json = { text: "What notice do we need to terminate the contract?", model: "plain/model" };
  const { exchange, ended } = await ask(author, json, conversationId);
  expect(exchange.body.tools).toBeUndefined();
  expect(exchange.body.messages.at(-1).content).toContain(fact);
  expect(estimateTokens(sent(exchange))).toBeLessThan(24_000);
  exchange.text("47 days.").finish();
  const [{ places }] = (await ended()).sources;
  expect(places).toEqual([...sent(exchange).matchAll(/place=\\"(page \d+)/g)].map(([, place]) => place));
});

test("the tools see no file of another branch, conversation or person", async () => {
  const first = await ask(author, { text: "One", attachments: [await upload("first.txt", "Osprey")] });
  first.exchange.finish();
  const { turnId } = await first.ended();
  const json = { text: "Two", editOf: turnId, attachments: [await upload("long.txt", filler.repeat(60))] };
  let { exchange } = await ask(author, json, first.path.split("/").at(-1));
  exchange = await call(exchange, "search_files", { query: "osprey terminate parental" });
  expect(exchange.result).toContain("Nothing matches");
  for (const file of ["first.txt", contractId, policies[0]]) {
    exchange = await call(exchange, "read_file", { file });
    expect(exchange.result).toContain("No attached file has that name");
  }
  exchange.finish();
});

test("a small file goes whole beside a long one, with the pictures of a scan", async () => {
  const attachments = [
    await upload("long.txt", filler.repeat(60)),
    await upload("scan.pdf", pdf(["Cover", scannedPage])),
  ];
  const { exchange, ended } = await ask(author, { text: "Compare", attachments });
  expect(sent(exchange)).toMatch(/data:image\/jpeg.*too long to show: \\"long.txt.*Cover/);
  exchange.finish();
  expect((await ended()).sources).toMatchObject([{ places: [] }, { name: "scan.pdf", places: null }]);
});

test.each(["tools", "plain"])(
  "a fact in one of a preset's 30 files is found by a colleague's model (%s)",
  async (id) => {
    const text = "How many weeks of parental leave do I get in all?";
    let { exchange, ended } = await ask(colleague, { text, presetId, model: `${id}/model` });
    if (id === "tools") exchange = await call(exchange, "search_files", { query: "parental leave" });
    expect(sent(exchange)).toContain("Parental leave lasts 26 weeks.");
    exchange.finish();
    expect(read((await ended()).sources)).toContainEqual(
      expect.objectContaining({ name: "policy-17.txt", fromPreset: true }),
    );
  },
);

test("unsharing stops new reads at once; passages already read stay their reader's, and leave a link", async () => {
  const file = `/api/attachments/${policies[16]}`;
  const statuses = (client, ...paths) => Promise.all(paths.map(async (path) => (await client.fetch(path)).status));
  const { path, attemptId, exchange, ended } = await ask(colleague, { text: "Leave?", presetId });
  const before = await call(exchange, "search_files", { query: "parental" });
  expect(await statuses(colleague, file, `${file}/parts`)).toEqual([200, 200]);

  await author.post(`/api/presets/${presetId}`, { ...preset, shared: false });
  const after = await call(before, "read_file", { file: "policy-17.txt" });
  expect(after.result).toContain("No attached file has that name");
  after.text("Done.").finish();
  const { parts } = (await ended()).sources.find(({ name }) => name === "policy-17.txt");
  const own = `${file}/parts?attemptId=${attemptId}&only=`;
  expect(await statuses(colleague, file, `${file}/parts`, `${own}1,2`, own + parts)).toEqual([404, 404, 404, 200]);
  expect(await statuses(admin, own + parts)).toEqual([404]);

  const link = `/api/shared/${(await colleague.post(`${path}/share`)).share.id}`;
  expect(JSON.stringify(await author.get(link))).toContain("26 weeks");
  const [{ sources, toolCalls }] = (await admin.get(link)).turns[0].attempts;
  expect([sources, JSON.stringify(toolCalls).includes("26 weeks")]).toEqual([[], false]);
});

test("a preset takes only its editor's unsent files, and deletes those that it loses", async () => {
  const path = `/api/presets/${presetId}`;
  for (const stolen of [contractId, await upload("theirs.txt", "Theirs", colleague)]) {
    expect((await author.fetch(path, { json: { ...preset, files: [stolen] } })).status).toBe(404);
  }
  const sending = await author.fetch(`/api/conversations/${conversationId}/turns`, {
    json: { text: "", attachments: [policies[0]] },
  });
  expect(sending.status).toBe(404);
  await author.post(path, { ...preset, files: [policies[0]] });
  expect((await author.fetch(`/api/attachments/${policies[1]}`)).status).toBe(404);
  expect((await author.get("/api/presets")).presets).toMatchObject([{ files: [{ name: "policy-1.txt" }] }]);
  await author.fetch(path, { method: "DELETE" });
  expect((await author.fetch(`/api/attachments/${policies[0]}`)).status).toBe(404);
});
