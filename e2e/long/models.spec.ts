import { expect } from "../support/fixtures";
import { test } from "../support/mock-fixtures";

test("a long list of models is searched, by the keyboard alone", async ({ chat, page, provider }) => {
  await page.route("/api/models", async (route) => {
    const list = await (await route.fetch()).json();
    const more = Array.from({ length: 300 }, (_, n) => ({ id: `far/m-${n}`, name: `m-${n}`, provider: "far" }));
    const models = [...more, ...list.models.map((model) => ({ ...model, label: `Harbour ${model.name}` }))];
    await route.fulfill({ json: { ...list, models } });
  });
  await chat.open();
  await page.getByRole("button", { name: /^Model:/ }).press("Enter");
  await page.keyboard.type("OTHER harb");
  const dialog = page.getByRole("dialog", { name: "Choose a model" });
  await expect(dialog.getByRole("button")).toHaveText([/^Harbour other/, "Cancel"]);
  await page.keyboard.press("Enter");
  await expect(dialog).toHaveCount(0);
  await expect(chat.button("Model: Harbour other")).toBeFocused();
  await chat.send("Hello");
  const asked = await provider.next();
  expect(asked.body.model).toBe("other");
  asked.text("Hi").finish();
  await chat.shows("completed");
});
