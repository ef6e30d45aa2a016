import { expect } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

test.use({ appOptions: { yaml: { models: [{ model: "mock/other", reasoning: true, contextWindow: 2200 }] } } });

test("a long list of models is searched, by the keyboard alone", async ({ chat, page, provider }) => {
  await page.route("/api/models", async (route) => {
    const list = await (await route.fetch()).json();
    const more = Array.from({ length: 300 }, (_, n) => ({ id: `far/m-${n}`, name: `m-${n}`, provider: "far" }));
    const models = [...more, ...list.models.map((model) => ({ ...model, label: `Harbour ${model.name}` }))];
    await route.fulfill({ json: { ...list, models } });
  });
  await chat.open();
  await expect(page.getByRole("button", { name: /^Model:/ })).toHaveAttribute("aria-haspopup", "dialog");
  await page.getByRole("button", { name: /^Model:/ }).press("Enter");
  await page.keyboard.type("OTHER harb");
  const dialog = page.getByRole("dialog", { name: "Choose a model" });
  await expect(dialog.getByRole("option")).toHaveText([/^Harbour other/]);
  await page.keyboard.press("Enter");
  await expect(dialog).toHaveCount(0);
  await expect(chat.button("Model: Harbour other")).toBeFocused();
  await chat.send("Hello");
  const asked = await provider.next();
  expect(asked.body.model).toBe("other");
  asked.text("Hi").finish();
  await chat.shows("completed");
});

test("an effort is offered where the model takes it, kept over a reload, and said when it is refused", async ({
  chat,
  page,
  provider,
}) => {
  await expect(chat.button("Effort: Default")).toHaveCount(0);
  await page.getByRole("button", { name: /^Model:/ }).click();
  await page.getByRole("menuitemradio", { name: "other" }).click();
  await chat.button("Effort: Default").click();
  await page.getByRole("menuitemradio", { name: "High" }).click();
  await chat.send("Hello");
  const refused = await provider.next();
  expect(refused.body.reasoning).toEqual({ effort: "high", summary: "auto" });
  refused.reply(400, { error: { message: "Unsupported value: 'high' for reasoning.effort" } });
  (await provider.next()).text("word ".repeat(700)).finish();
  await expect(chat.status()).toHaveText("The model did not take the chosen effort, and answered with its own.");
  await expect(page.getByText(/fills about 6\d% of what the model can read/)).toBeVisible();
  await page.reload();
  await expect(chat.button("Effort: High")).toBeVisible();
});
