import type { Locator, Page } from "@playwright/test";
import type { App } from "./app";
import { expect } from "./fixtures";

type Stored = { status: string; reason: string | null; outcome: string | null; text: string };

/** The chat as a person sees it. */
export class ChatPage {
  readonly composer: Locator;
  readonly attempts: Locator;
  readonly last: Locator;
  /** Scripts that threw, and whatever the Content-Security-Policy refused. */
  readonly problems: string[] = [];

  constructor(readonly page: Page) {
    this.composer = page.getByRole("textbox", { name: "Message" });
    this.attempts = page.locator("[data-attempt]");
    this.last = this.attempts.last();
    page.on("pageerror", (error) => this.problems.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && this.problems.push(line.text()));
  }

  /** Waits for the model's name, which only the page's own script can put there. */
  async open(path = "/"): Promise<this> {
    await this.page.goto(path);
    await expect(this.page.getByRole("button", { name: /^Model: (?!Model$)/ })).toBeVisible();
    return this;
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  answer(attempt = this.last): Locator {
    return attempt.getByTestId("answer");
  }

  status(attempt = this.last): Locator {
    return attempt.getByTestId("status");
  }

  async send(text: string): Promise<void> {
    await this.composer.fill(text);
    await this.button("Send").click();
    await expect(this.composer).toHaveValue("");
  }

  async pickPreset(name: string | RegExp): Promise<void> {
    await this.button("Presets and options").click();
    await this.page.getByRole("menuitemradio", { name }).click();
  }

  async openSchema(): Promise<void> {
    await this.button("Presets and options").click();
    await this.page.getByRole("menuitem", { name: "Ask for JSON" }).click();
  }

  /** Waits until the attempts on the page are exactly these. */
  async shows(...statuses: string[]): Promise<void> {
    const shown = (): Promise<unknown[]> =>
      this.attempts.evaluateAll((all) => all.map(({ dataset }) => dataset.status));
    await expect.poll(shown, { intervals: [25] }).toEqual(statuses);
  }

  /** The open conversation's attempts, straight from the database. */
  stored(app: App): Promise<Stored[]> {
    const sql = `SELECT status, reason, outcome, text FROM "Attempt" WHERE "conversationId" = $1 ORDER BY "createdAt"`;
    return app.query<Stored>(sql, [this.page.url().split("/").at(-1)]);
  }

  /** Pastes into the composer, since a page on plain HTTP cannot read the clipboard. */
  async clipboard(): Promise<string> {
    await this.composer.fill("");
    await this.composer.press("ControlOrMeta+v");
    return this.composer.inputValue();
  }
}
