import { ChatPage } from "./support/chat-page";
import { expect } from "./support/fixtures";
import { test } from "./support/mock-fixtures";

test("an answer outlives a reload, a second tab and a visit elsewhere, and Stop ends it for all", async ({
  chat,
  page,
  context,
  provider,
  app,
}) => {
  await chat.send("Laugh");
  await expect(chat.status()).toContainText("Waiting for the model");
  await expect(page.getByRole("status")).toHaveText("Answer started.");
  const exchange = (await provider.next()).text("ha ", "ha ");
  await expect(chat.answer()).toHaveText("ha ha");

  await page.reload();
  await chat.shows("streaming");
  await expect(chat.answer()).toHaveText("ha ha");
  const second = await new ChatPage(await context.newPage()).open(page.url());

  await page.getByRole("link", { name: "New conversation" }).click();
  await chat.shows();
  exchange.text("ha ");
  await expect(second.answer()).toHaveText("ha ha ha");
  await chat.shows();
  await page.getByRole("link", { name: "Laugh" }).click();
  await expect(chat.answer()).toHaveText("ha ha ha");
  const node = await chat.answer().locator("p").elementHandle();

  await second.button("Stop").click();
  await exchange.closed;
  await expect(chat.status()).toHaveText("Stopped");
  await expect(page.getByRole("status")).toContainText("Stopped");
  expect(await node?.evaluate(({ isConnected }) => isConnected)).toBe(true);

  await chat.button("Retry").click();
  (await provider.next()).text("Anew").finish();
  for (const tab of [chat, second]) await expect(tab.answer(tab.attempts)).toHaveText(["ha ha ha", "Anew"]);
  await chat.shows("cancelled", "completed");
  expect((await chat.stored(app)).map(({ text }) => text)).toEqual(["ha ha ha ", "Anew"]);
});

test("what is typed survives a reload and a failed send, and sending twice makes one turn", async ({
  chat,
  page,
  provider,
  app,
}) => {
  await chat.composer.fill("雪");
  await chat.composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await chat.composer.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await page.reload();
  await expect(chat.composer).toHaveValue("雪");

  // The server takes the turn, and its reply is lost on the way back.
  await page.route("**/turns", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await chat.composer.press("Enter");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("could not be reached");
  await expect(chat.composer).toHaveValue("雪");
  await chat.button("Send").dblclick();
  (await provider.next()).text("Snow").finish();
  await chat.shows("completed");
  await expect(chat.composer).toHaveValue("");
  expect(await app.query(`SELECT 1 FROM "Turn" WHERE text = '雪'`)).toHaveLength(1);
});

test("a refused key says what to do, and Retry on another model or an older turn keeps every attempt", async ({
  chat,
  page,
  provider,
  app,
}) => {
  await chat.send("One");
  (await provider.next()).reply(401, { error: { message: "Incorrect API key", code: "invalid_api_key" } });
  await expect(chat.status()).toContainText(/No answer.*an admin needs to check the key/);

  const picker = page.getByRole("button", { name: /^Model:/ });
  await picker.press("Enter");
  await expect(page.getByRole("menuitemradio", { name: "model" })).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await expect(page.getByRole("menuitemradio", { name: "other" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(picker).toBeFocused();
  await chat.button("Retry").click();
  const retried = await provider.next();
  expect(retried.body.model).toBe("other");
  retried.reasoning("Pondering").text("First").finish();
  await chat.shows("failed_before_output", "completed");
  await expect(page.getByText("Pondering")).toBeHidden();
  await chat.button("Reasoning").click();
  await expect(page.getByText("Pondering")).toBeVisible();

  await chat.send("Two");
  (await provider.next()).text("Second").finish();
  await chat.shows("failed_before_output", "completed", "completed");
  await chat.button("Retry", chat.attempts.nth(1)).click();
  (await provider.next()).text("Third").finish();
  await expect(page.locator("[data-turn]")).toHaveCount(1);
  await expect(chat.answer(chat.attempts)).toHaveText(["", "Third"]);
  await chat.shows("failed_before_output", "completed");
  await chat.button("Previous answer").click();
  await expect(chat.answer(chat.attempts)).toHaveText(["", "First", "Second"]);
  expect(await chat.stored(app)).toHaveLength(4);
});

test("an answer cannot run script or fetch anything unasked", async ({ chat, page, provider }) => {
  const image = `${provider.baseUrl}/pixel.png`;
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await chat.send("<b>Show</b>");
  (await provider.next())
    .text(`![chart](${image}) <img src="x" onerror="alert(1)"> [run](javascript:alert(1))\n\n<script>alert(1)</script>`)
    .text("\n\nTea is $3, cake $4.50 &amp; more")
    .finish();
  await chat.shows("completed");
  await expect(chat.answer().locator("p")).toHaveText([
    'chart <img src="x" onerror="alert(1)"> [run](javascript:alert(1))',
    "<script>alert(1)</script>",
    "Tea is $3, cake $4.50 & more",
  ]);
  await expect(page.locator("[data-turn]").locator("img, script, b")).toHaveCount(0);
  await expect(chat.answer().getByRole("link")).toHaveAttribute("href", image);
  expect(requested).not.toContain(image);
});

test("JSON is handed over only when the answer completed and matches its schema", async ({ chat, page, provider }) => {
  const schema = page.getByRole("textbox", { name: "JSON Schema" });
  await chat.openSchema();
  await schema.fill("{oops");
  await chat.composer.fill("Count");
  await chat.button("Send").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The schema is not valid JSON");
  await schema.fill('{"type": "object", "required": ["count"]}');
  await chat.send("Count");

  (await provider.next()).text('{"count": 1}').finish("unknown");
  await chat.shows("interrupted");
  await chat.button("Retry").click();
  (await provider.next()).text('{"other": 1}').finish();
  await expect(chat.last).toContainText(/Not a valid answer.*count/);
  await expect(page.locator("figcaption").getByText("Draft")).toHaveCount(2);
  await expect(chat.button("Download JSON")).toHaveCount(0);

  await chat.button("Retry", chat.last).click();
  (await provider.next()).text('{"count": 2}').finish();
  const download = page.waitForEvent("download");
  await chat.button("Download JSON").click();
  expect(JSON.parse((await (await (await download).createReadStream()).toArray()).join(""))).toEqual({ count: 2 });
});

test("the view follows an answer until the reader scrolls up, by however little", async ({ chat, page, provider }) => {
  const transcript = page.getByTestId("transcript");
  const fromBottom = () =>
    transcript.evaluate((view) => Math.round(view.scrollHeight - view.clientHeight - view.scrollTop));
  await chat.send("Lines");
  const exchange = (await provider.next()).text("line\n\n".repeat(60), "first end\n\n");
  await expect(page.getByText("first end")).toBeInViewport();

  await transcript.hover();
  await page.mouse.wheel(0, -30);
  await expect.poll(fromBottom).toBe(30);
  const top = await transcript.evaluate(({ scrollTop }) => scrollTop);
  exchange.text("line\n\n".repeat(30), "second end\n\n");
  await expect(page.getByText("second end")).toBeAttached();
  await expect(chat.button("Jump to latest")).toBeVisible();
  expect(await transcript.evaluate(({ scrollTop }) => scrollTop)).toBe(top);

  await chat.button("Jump to latest").click();
  exchange.text("line\n\n".repeat(30), "third end").finish();
  await expect(page.getByText("third end")).toBeInViewport();
});

test("the end of a wide line of code can be scrolled to, in any part of a long block", async ({
  chat,
  page,
  provider,
}) => {
  await chat.send("Code, please");
  const wide = (name) => `${"let a = 1; ".repeat(40)}"${name}"\n`;
  (await provider.next()).text(`\`\`\`js\n${wide("first")}${"let b;\n".repeat(300)}${wide("last")}\`\`\``).finish();
  await chat.shows("completed");
  for (const name of ['"first"', '"last"']) {
    const end = page.locator(".hljs-string", { hasText: name });
    // As a person does: to the line, and then along it. A part has its width only once it is in view.
    const start = end.locator("..").locator(".hljs-keyword").first();
    await start.scrollIntoViewIfNeeded();
    await expect(start).toBeInViewport();
    await end.scrollIntoViewIfNeeded();
    await expect(end).toBeInViewport({ ratio: 0.9 });
  }
});

test("a long conversation opens at its end, and loads earlier turns without moving the reader", async ({
  chat,
  page,
  provider,
  client,
}) => {
  provider.onRequest((exchange) => exchange.text("Yes").finish());
  const { id } = await client.post("/api/conversations");
  for (let turn = 1; turn <= 40; turn++) {
    await client.ended((await client.post(`/api/conversations/${id}/turns`, { text: `Question ${turn}.` })).id);
  }
  provider.onRequest();

  await chat.open(`/c/${id}`);
  await expect(page.getByText("Question 40.")).toBeInViewport();
  await expect(page.locator("[data-turn]")).toHaveCount(30);
  await page.getByTestId("transcript").evaluate((view) => view.scrollTo(0, 0));
  await expect(page.locator("[data-turn]")).toHaveCount(40);
  await expect(page.getByText("Question 11.")).toBeInViewport();
});
