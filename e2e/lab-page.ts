import type { Locator, Page } from "@playwright/test";
import { expect } from "./support/fixtures";

/** The Failure Lab as a person sees it. */
export class LabPage {
  readonly typical: Locator;
  readonly holdfast: Locator;
  readonly wire: Locator;
  readonly problems: string[] = [];

  constructor(readonly page: Page) {
    this.typical = page.getByRole("region", { name: /^(Typical|Careless) client$/ });
    this.holdfast = page.getByRole("region", { name: "Holdfast" });
    this.wire = page.getByRole("region", { name: "What really happened" });
    page.on("pageerror", (error) => this.problems.push(error.message));
  }

  /** Presses the speed until it takes, which only the page's own script can make it do. */
  async open(scenario: string, speed = "Fast"): Promise<this> {
    await this.page.goto(`/lab?scenario=${scenario}`);
    await expect(async () => {
      for (const name of ["Slow", speed]) {
        await this.button(name).click();
        await expect(this.button(name)).toHaveAttribute("aria-pressed", "true", { timeout: 500 });
      }
    }).toPass();
    return this;
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  verdict(pane: Locator): Locator {
    return pane.getByTestId("verdict");
  }

  /** Waits until the answers in a pane are exactly these. */
  async shows(pane: Locator, ...statuses: string[]): Promise<void> {
    const shown = () => pane.getByRole("article").evaluateAll((all) => all.map(({ dataset }) => dataset.status));
    await expect.poll(shown, { intervals: [25] }).toEqual(statuses);
  }

  /** The letters and digits of a pane's answer, without its tool calls and captions. */
  async letters(pane: Locator, index = 0): Promise<string> {
    const words = (answer: Element) => {
      const copy = answer.cloneNode(true) as Element;
      for (const ours of copy.querySelectorAll("figcaption, :scope > :not(.markdown, figure)")) ours.remove();
      return copy.textContent;
    };
    return lettersOf(await pane.getByTestId("answer").nth(index).evaluate(words));
  }
}

export function lettersOf(markdown: string): string {
  return markdown.replace(/^\d+\. |^```\w*/gm, "").replace(/[^\p{L}\p{N}\p{So}]/gu, "");
}
