import { text as readText } from "node:stream/consumers";
import { expect } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

test.use({ appOptions: { env: { HOLDFAST_RECOVERY: "false" } } });

async function answer(chat, provider, text, question = "Tell me") {
  await chat.send(question);
  (await provider.next()).text(text).finish();
  await expect(chat.last).toHaveAttribute("data-status", "completed");
}

async function continued(chat, provider, first, second) {
  await chat.send("Tell me");
  (await provider.next()).text(first).end();
  await chat.button("Continue").click();
  (await provider.next()).text(second).finish();
  await chat.shows("interrupted", "completed");
}

test("Copy gives an email rich text and an editor Markdown, and a table as cells", async ({ chat, page, provider }) => {
  const text = "It is **due** today.\n\n| Item | Sum |\n|---|---|\n| Berth | =1+1 |";
  await answer(chat, provider, text);
  await chat.button("Copy answer").click();
  expect(await chat.clipboard()).toBe(text);
  const email = await page.context().newPage();
  await email.setContent("<div contenteditable>To the harbour:</div>");
  await email.locator("div").press("ControlOrMeta+v");
  await expect(email.locator("strong")).toHaveText("due");
  await expect(email.locator("td")).toHaveText(["Berth", "=1+1"]);
  await email.close();
  await chat.button("Copy table").click();
  expect(await chat.clipboard()).toBe("Item\tSum\nBerth\t'=1+1");
});

test("formulas are typeset, scroll when wide, and are copied once, as TeX", async ({ chat, page, provider }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const wide = `\\sqrt{${"a b c d ".repeat(15)}}`;
  await answer(
    chat,
    provider,
    `Half is $\\frac{1}{2}$ of it.\n\n$\\ce{CO2}$ at $5% + x$\n\\begin{align}\ny &= 1\n\\end{align}\nThen $${wide}$`,
  );
  await expect(chat.last.locator(".katex")).toHaveCount(5);
  await expect(chat.last.locator(".katex-html").nth(2)).toHaveText("5%+x");
  const overflows = await chat.last
    .locator("[data-maths=inline]")
    .evaluateAll((all) =>
      all.map(
        (formula) => formula.scrollWidth > formula.clientWidth && formula.getBoundingClientRect().right <= innerWidth,
      ),
    );
  expect(overflows).toEqual([false, false, false, true]);

  await chat.answer().locator("p").first().selectText();
  await page.keyboard.press("ControlOrMeta+c");
  await expect(chat.last.locator(".katex")).toHaveCount(5);
  expect((await chat.clipboard()).trim()).toBe("Half is $\\frac{1}{2}$ of it.");
});

test("continued code is copied and downloaded whole, from either block", async ({ chat, page, provider }) => {
  await continued(chat, provider, "```python\nport = 1\nberth", " = 2\n```");
  await chat.button("Copy code").first().click();
  expect(await chat.clipboard()).toBe("port = 1\nberth = 2");
  const downloading = page.waitForEvent("download");
  await chat.button("Download code").last().click();
  const file = await downloading;
  expect([file.suggestedFilename(), await readText(await file.createReadStream())]).toEqual([
    "code.py",
    "port = 1\nberth = 2\n",
  ]);
});

test("a cut diagram is drawn once it is continued", async ({ chat, provider }) => {
  await continued(chat, provider, "```mermaid\nflowchart LR\n  Quay -", "-> Sea\n```\nThat is **al**l");
  await expect(chat.last.getByRole("img", { name: "Diagram" })).toBeVisible();
});

test("a typesetter and a diagram library that failed to load are fetched again", async ({ chat, page, provider }) => {
  await page.waitForLoadState("load");
  let refused = 0;
  await page.route("**/_next/static/**", (route) => route.abort().then(() => refused++));
  await answer(chat, provider, "So $x^2$\n\n```mermaid\nflowchart LR\n  Quay --> Sea\n```");
  await expect.poll(() => refused).toBeGreaterThan(2);
  await expect(chat.answer()).toContainText("x^2");
  await page.unroute("**/_next/static/**");
  await expect(chat.last.locator(".katex")).toBeVisible();
  await expect(chat.last.getByRole("img", { name: "Diagram" })).toBeVisible();
});

test("one's own message shows its code fences, and all else as typed", async ({ chat, page, provider }) => {
  await answer(chat, provider, "Yes", "Is **this** right?\n```js\nlet a;\n```\n# thanks");
  const turn = page.locator("[data-turn]");
  await expect(turn.locator("pre")).toHaveText("let a;");
  await expect(turn.locator("p")).toHaveText(["Is **this** right?", "# thanks", "Yes"]);
});

test("Continue on an older turn says where the later turns are, and leads back to them", async ({
  chat,
  page,
  provider,
}) => {
  await chat.send("First");
  (await provider.next()).text("One").end();
  await chat.shows("interrupted");
  await answer(chat, provider, "Two", "Second");
  await chat.button("More").first().click();
  await page.getByRole("menuitem", { name: "Continue" }).click();
  (await provider.next()).text(" more").finish();
  await expect(page.getByText("The later turn is kept on the old one.")).toBeVisible();
  await chat.button("Go back").click();
  await expect(chat.answer()).toHaveText("Two");
});

test("a search reaches every match, each in sight, and shows no marks", async ({ chat, page, provider }) => {
  const filler = "The tide came in.\n\n".repeat(60);
  await answer(chat, provider, `${filler}\`\`\`js\nconst ${"a".repeat(200)} = "don’t moor";\n\`\`\`\n\n${filler}`);
  await answer(chat, provider, `${filler}## Rule\n\n**Don’t** moor here.`);
  const inSight = () =>
    page.evaluate(() => {
      const [range] = CSS.highlights.get("found") ?? [];
      const { x, y } = range?.getBoundingClientRect() ?? { x: 0, y: 0 };
      return document.elementFromPoint(x + 2, y + 4)?.contains(range?.startContainer) && range.toString();
    });
  await chat.button("Search").click();
  await page.getByRole("combobox").fill(`"don't moor"`);
  await expect(page.getByRole("option")).toHaveText([/Rule Don’t moor here\./]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("search")).toContainText("2 / 2");
  await expect.poll(inSight).toBeTruthy();
  await chat.button("Previous match").click();
  await expect.poll(inSight).toBe("don’t moor");
  await chat.button("Close search").click();
  await expect(page.getByRole("search")).toHaveCount(0);
});
