import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect } from "./support/fixtures";
import { test } from "./support/mock-fixtures";

test("a standard EventSource follows an attempt, and resumes it after a cut", async ({
  app,
  client,
  page,
  provider,
}) => {
  const sockets = [];
  const proxy = createServer((browser) => {
    const server = connect(Number(new URL(app.url).port), "127.0.0.1");
    for (const socket of [browser, server]) sockets.push(socket.on("error", () => {}));
    browser.pipe(server).pipe(browser);
  }).unref();
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const { id } = await client.ask("Count");
  const exchange = (await provider.next()).text("one ");
  await page.goto(`http://127.0.0.1:${proxy.address().port}/no-such-page`);
  await page.evaluate((id) => {
    const output = document.head.appendChild(document.createElement("output"));
    new EventSource(`/api/attempts/${id}/events`).onmessage = ({ data }) => output.append(JSON.parse(data).delta ?? "");
  }, id);
  await expect(page.locator("head output")).toHaveJSProperty("textContent", "one ");

  for (const socket of sockets) socket.destroy();
  exchange.text("two");
  await expect(page.locator("head output")).toHaveJSProperty("textContent", "one two");
  exchange.finish();
});
