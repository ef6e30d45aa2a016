import { pdf, png } from "@/lib/testing/files";
import { expect } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

test("files are picked, pasted and dropped, and one that cannot go is named while the draft stays", async ({
  chat,
  page,
  provider,
}) => {
  const input = page.locator("input[type=file]");
  const tray = page.getByRole("list", { name: "Attachments" });
  const alerts = page.getByRole("main").getByRole("alert");
  await chat.composer.fill("Compare these");
  const picking = page.waitForEvent("filechooser");
  await chat.button("Attach files").click();
  await (await picking).setFiles([
    file("report.pdf", pdf(["Total: 12"])),
    file("empty.txt", " "),
    { ...file("cut.png", png.subarray(0, 30)), mimeType: "image/png" },
  ]);
  await expect(tray.getByRole("listitem")).toHaveText([/empty.txt.*is empty/, /cut.png.*damaged/, /report.pdf/]);
  await expect(alerts).toHaveText(["2 files were not attached."]);

  await chat.composer.evaluate(async (composer) => {
    const carrying = (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(file);
      return transfer;
    };
    const canvas = new OffscreenCanvas(9000, 90);
    canvas.getContext("2d").fillRect(0, 0, 4000, 90);
    const clipboardData = carrying(new File([await canvas.convertToBlob()], "wide.png", { type: "image/png" }));
    composer.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    const dataTransfer = carrying(new File(["\uFEFFcity;sum\r\nKöln;1,5\r\n"], "sums.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(tray.getByRole("link")).toHaveCount(3);

  await input.setInputFiles(file("book.txt", "word ".repeat(100_000)));
  await expect(tray.getByRole("link", { name: "book.txt" })).toContainText("read in parts");
  await chat.button("Remove book.txt").click();
  await chat.open();
  await expect(chat.composer).toHaveValue("Compare these");
  await expect(tray.getByRole("link")).toHaveCount(3);

  await chat.button("Send").click();
  const exchange = await provider.next();
  exchange.text("Done").finish();
  const [image, { text }] = exchange.body.input[0].content;
  expect(image.image_url).toMatch(/^data:image\/jpeg;base64,/);
  expect(text).toMatch(/Total: 12.*\ncity;sum\nKöln;1,5\n.*Compare these$/s);
  await chat.shows("completed");
  await page.reload();
  await expect(tray).toHaveCount(1);
  await expect(tray.getByRole("img", { name: "wide.png" })).toHaveJSProperty("naturalWidth", 2000);
  const downloading = page.waitForEvent("download");
  await tray.getByRole("link", { name: "report.pdf" }).click();
  await expect(page.getByRole("dialog")).toContainText("[Page 1] Total: 12");
  await page.getByRole("link", { name: "Download" }).click();
  expect((await downloading).suggestedFilename()).toBe("report.pdf");
});

test("files keep the order that they were added in, whichever arrives first", async ({ chat, page }) => {
  const second = page.waitForResponse(/name=second/).then((response) => response.finished());
  await page.route(/name=first/, (route) => second.then(() => route.continue()));
  await page.locator("input[type=file]").setInputFiles([file("first.txt", "one"), file("second.txt", "two")]);
  await expect(page.getByRole("list", { name: "Attachments" }).getByRole("link")).toHaveText([/first/, /second/]);
  await expect(chat.button("Send")).toBeEnabled();
});

test("maths and diagrams are fetched only when an answer has them, and fetch and run nothing themselves", async ({
  chat,
  page,
  provider,
  app,
}) => {
  const scripts = async () => {
    const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const bodies = urls.filter((url) => url.endsWith(".js")).map(async (url) => (await fetch(url)).text());
    const code = (await Promise.all(bodies)).join();
    return ["KaTeX parse error", "data-mermaid-version"].filter((mark) => code.includes(mark));
  };
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const bait = `${app.url}/bait`;

  await chat.send("Explain");
  const exchange = (await provider.next()).text("Tea is $3, cake $4.50\n\n");
  await expect(chat.answer()).toHaveText("Tea is $3, cake $4.50");
  expect(await scripts()).toEqual([]);

  exchange.text("So $e^{i\\pi} = -1$", " and\n$$\n\\frac{a}{b}\n");
  await expect(chat.answer().locator("math")).toHaveCount(1);
  const first = await chat.answer().locator("math").elementHandle();
  exchange.text("- c\n$$\n\n", `$\\includegraphics{${bait}} \\href{${bait}}{x}$\n\n`, "```mermaid\nflowchart LR\n");
  await expect(chat.answer().locator("math[display=block] mfrac")).toHaveCount(1);
  await expect(chat.answer()).toContainText("flowchart LR");
  expect(await scripts()).toEqual(["KaTeX parse error"]);

  exchange.text(
    `A["<img src='${bait}' onerror='fetch(src)'>"] --> B@{ img: "${bait}" }\nclick A "${bait}"\n\`\`\`\n\n`,
  );
  const diagram = chat.answer().getByRole("img", { name: "Diagram" });
  await diagram.evaluate((image) => image.decode());
  exchange.text("```mermaid\nflowchart LR\nA --> --\n```").finish();
  await expect(chat.answer()).toContainText("Could not be drawn");
  expect(await scripts()).toHaveLength(2);
  expect(await first.evaluate((node) => node.isConnected)).toBe(true);
  await expect(chat.answer().locator("a, script")).toHaveCount(0);
  expect(requested).not.toContain(bait);
  await chat.button("Show source").click();
  await expect(chat.answer()).toContainText("click A");
});

test("instructions and a preset that are written in the settings shape the next answers", async ({
  chat,
  page,
  provider,
}) => {
  await chat.button("Presets and options").click();
  await page.getByRole("menuitem", { name: "Manage presets" }).click();
  for (const [name, text] of [
    ["Your instructions", "Be brief."],
    ["Organisation's prompt", "Use euros."],
  ]) {
    const section = page.getByRole("region", { name });
    await section.getByRole("textbox").fill(text);
    await chat.button("Save", section).click();
    await expect(section.getByRole("status")).toHaveText("Saved");
  }
  await chat.button("New preset").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Editor");
  await page.getByRole("combobox", { name: "Model" }).selectOption("mock/other");
  await page.getByRole("textbox", { name: "System prompt" }).fill("Correct the text.");
  await page.getByLabel("Offer only some tools").check();
  await page.getByLabel("Share with the team").check();
  await chat.button("Save preset").click();
  await expect(page.getByText("mock/other · No tools")).toBeVisible();

  await chat.open();
  await chat.button("Presets and options").click();
  await page.getByRole("menuitemradio", { name: "Editor" }).click();
  for (const statuses of [["completed"], ["completed", "completed"]]) {
    await chat.send("Teh text");
    const exchange = await provider.next();
    exchange.text("The text").finish();
    expect(exchange.body.model).toBe("other");
    expect(exchange.body.instructions).toMatch(/^Use euros.\s+Correct the text.*Be brief.\s+Today is [^\n]+$/s);
    await chat.shows(...statuses);
    await chat.open(page.url());
  }

  await page.goto("/settings");
  await chat.button("Delete Editor").click();
  await chat.button("Delete", page.getByRole("dialog")).click();
  await expect(page.getByText("No presets yet.")).toBeVisible();
});
