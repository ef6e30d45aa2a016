import { scenarios } from "@/lib/demo/scenarios";
import { ChatPage } from "../support/chat-page";
import { expect, test } from "../support/fixtures";

// A pulsing dot, drawn in software, takes the cores from the test.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const titles: Record<string, string> = {
  interrupted: "Interrupted",
  failed_before_output: "No answer",
  cancelled: "Stopped",
  refusal: "The model declined to answer",
  unsupported: "Finished with content that cannot be shown",
  empty: "Finished with no text",
};

/** What is left of markdown, or of the page, when only its words count. */
const letters = (text: string): string => text.replace(/^\d+\. |^```\w*/gm, "").replace(/[^\p{L}\p{N}\p{So}]/gu, "");

for (const group of new Set(scenarios.map(({ group }) => group))) {
  const members = scenarios.filter((scenario) => scenario.group === group);
  test(`the page and the database agree with the catalogue: ${group}`, async ({ page, app }) => {
    const chat = await new ChatPage(page).open();
    for (const { title, prompt, schema, needsStop, expected } of members) {
      await test.step(title, async () => {
        const { text, status, reason, outcome, actions, toolStates = [] } = expected;
        const shownText = () =>
          chat.answer().evaluate((answer) => {
            const copy = answer.cloneNode(true) as Element;
            for (const ours of copy.querySelectorAll("figcaption, :scope > :not(.markdown, figure)")) ours.remove();
            return copy.textContent;
          });
        const textIsThere = async () => expect.poll(async () => letters(await shownText())).toBe(letters(text));

        await page.getByRole("link", { name: "New conversation" }).click();
        await chat.shows();
        if (schema) {
          await chat.openSchema();
          await page.getByRole("textbox", { name: "JSON Schema" }).fill(JSON.stringify(schema));
        }
        await chat.send(prompt);
        if (needsStop) {
          await textIsThere();
          await chat.button("Stop").click();
        }
        await chat.shows(status);

        expect(await chat.stored(app)).toEqual([{ text, status, reason, outcome }]);
        if (outcome === "refusal") await expect(chat.answer()).not.toBeEmpty();
        else await textIsThere();
        const line =
          status === "incomplete" ? (text ? "Ended early" : "Ended before any text") : titles[outcome ?? status];
        if (line) await expect(chat.status()).toContainText(line);
        else
          await expect(chat.status()).toHaveText(/^$|^Try 1 failed \(rate limit, HTTP 429\); tried again after 1 s\.$/);
        await expect(chat.last.getByRole("region")).toHaveCount(toolStates.length);

        await chat.button("More").click();
        await expect(page.getByRole("menuitem", { name: "Details" })).toBeVisible();
        const offered = page.locator("[data-attempt] button, [role=menuitem]");
        const names = await offered.evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent?.trim()));
        expect(["Retry", "Continue"].filter((name) => names.includes(name)).map((name) => name.toLowerCase())).toEqual(
          actions,
        );
        await page.getByRole("menuitem", { name: "Details" }).click();
        await expect(chat.last.locator("dl")).toContainText(`Status${status}${reason ? `Reason${reason}` : ""}`);
      });
    }
    expect(chat.problems).toEqual([]);
  });
}
