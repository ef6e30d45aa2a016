import { ChatPage } from "../support/chat-page";
import { expect } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

test("seven visible tabs on HTTP/1.1 all follow one answer, and Stop gets through", async ({
  chat,
  page,
  context,
  provider,
}) => {
  await chat.send("Hello");
  const exchange = (await provider.next()).text("one ");
  await expect(page).toHaveURL(/\/c\//);
  const tabs = [chat];
  while (tabs.length < 7) {
    const tab = await new ChatPage(await context.newPage()).open(page.url());
    await expect(tab.answer()).toHaveText("one");
    tabs.push(tab);
  }
  exchange.text("two");
  for (const tab of tabs) await expect(tab.answer()).toHaveText("one two");
  await chat.button("Stop").click();
  await exchange.closed;
  for (const tab of tabs) await tab.shows("cancelled");
});
