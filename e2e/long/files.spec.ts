import { pdf, sample } from "@/lib/testing/files";
import { ChatPage } from "../support/chat-page";
import { expect, shareSession } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });
const filler = "The supplier shall keep the harbour equipment in good order and report every month.\n".repeat(25);

test("the receipt under an answer opens to the passages that were read", async ({ chat, page, provider }) => {
  const contract = pdf(
    Array.from({ length: 300 }, (_, index) => (index === 216 ? `${filler}Notice: 47 days.` : filler)),
  );
  await page.locator("input[type=file]").setInputFiles(file("contract.pdf", contract));
  await chat.send("What notice do we give?");
  (await provider.next()).call("search_files", { query: "notice" }).finish();
  (await provider.next()).text("47 days.").finish();
  await chat.button("Read page 217 of 300 in contract.pdf").click();
  await chat.button("contract.pdf").click();
  await expect(page.getByRole("dialog")).toContainText("Notice: 47 days.");
});

test("a long paste is folded in the composer, can be unfolded, and is folded in the transcript", async ({
  chat,
  page,
  provider,
}) => {
  const long = filler.repeat(3);
  await chat.composer.evaluate((composer, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    composer.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, long);
  await page.getByRole("link", { name: "Pasted text.txt" }).click();
  await chat.button("Put it in the message").click();
  await expect(chat.composer).toHaveValue(long);
  await expect(page.getByRole("list", { name: "Attachments" })).toHaveCount(0);
  await chat.button("Send").click();
  (await provider.next()).finish();
  const height = async () => (await page.locator("[data-turn] p").first().locator("..").boundingBox()).height;
  expect(await height()).toBeLessThan(300);
  await chat.button("Show all").click();
  expect(await height()).toBeGreaterThan(1500);
});

test("a project begins conversations with a preset and its files, and several move, archive and go at once", async ({
  app,
  context,
  page,
  provider,
}) => {
  const client = await app.newUser();
  await shareSession(context, client);
  const chat = new ChatPage(page);
  await page.goto("/settings");
  await chat.button("New preset").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Harbour rules");
  await page.getByRole("combobox", { name: "Model" }).selectOption("mock/other");
  await page.locator("input[type=file]").setInputFiles(file("rules.docx", sample("rules.docx")));
  await chat.button("Save preset").click();
  await expect(chat.button("1 file")).toBeVisible();

  await chat.button("New project").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Berths");
  await page.getByRole("dialog").getByLabel("Preset").selectOption("Harbour rules");
  await chat.button("Save", page.getByRole("dialog")).click();
  await chat.button("Berths").click();
  await chat.button("New in this project").click();
  await expect(page.getByTestId("preset")).toHaveText("Harbour rules");
  await chat.send("Notice?");
  const exchange = await provider.next();
  exchange.text("Fourteen days.").finish();
  expect(exchange.body).toMatchObject({
    model: "other",
    input: [{ content: expect.stringContaining("fourteen days") }],
  });

  const inProject = page.getByRole("list", { name: "Berths" }).getByRole("link");
  await expect(inProject).toHaveText(["Notice?"]);
  for (const title of ["A", "B", "C"]) await client.post("/api/conversations", { title });
  const withSelected = async (first, second, action) => {
    await chat.button(`Options for ${first}`).click();
    await page.getByRole("menuitem", { name: "Select several" }).click();
    await page.getByRole("checkbox", { name: second, exact: true }).check();
    await chat.button(`${action} selected`).click();
    if (action !== "Archive") await chat.button(action, page.getByRole("dialog")).click();
  };
  await withSelected("A", "B", "Move");
  await expect(inProject).toHaveText(["B", "A", "Notice?"]);
  await withSelected("A", "C", "Archive");
  await expect(inProject).toHaveText(["B", "Notice?"]);
  await withSelected("B", "Notice?", "Delete");
  await expect(page).toHaveURL("/");
  const { conversations } = await client.get("/api/conversations?view=archived");
  expect([conversations.map(({ title }) => title), await inProject.count()]).toEqual([["C", "A"], 0]);
});
