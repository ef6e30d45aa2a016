import { afterInvoice, lighthouse } from "@/lib/demo/answers";
import { first, half } from "@/lib/demo/catalogue/builders";
import { scenarios } from "@/lib/demo/scenarios";
import { type LabScenario, labScenarios } from "@/lib/lab/scenarios";
import { LabPage, lettersOf } from "../lab-page";
import type { App } from "../support/app";
import { expect, test } from "../support/fixtures";

test.use({ viewport: { width: 1440, height: 900 } });

type Outcome = keyof ReturnType<typeof verdicts>;

/** How the typical client fares, then the one that erases, and the one that trusts. Written down, not derived. */
const outcomes: Record<string, Outcome[]> = {
  stall: ["equal", "loses", "equal"],
  "server-crash": ["equal", "loses", "equal"],
  recovery: ["gives up", "loses", "gives up"],
  "rate-limit": ["equal", "equal", "equal"],
  "connection-cut": ["equal", "loses", "misreports"],
  "cut-in-first-frame": ["equal", "equal", "misreports"],
  "cut-in-final-frame": ["equal", "loses", "equal"],
  reset: ["equal", "loses", "equal"],
  stopped: ["equal", "equal", "equal"],
  "missing-delta": ["alters", "alters", "alters"],
  "repeated-delta": ["alters", "alters", "alters"],
  "bad-json": ["equal", "loses", "equal"],
  "bad-json-first": ["equal", "equal", "equal"],
  "split-characters": ["equal", "equal", "equal"],
  "unknown-terminal": ["equal", "loses", "misreports"],
  "foreign-terminal": ["equal", "equal", "equal"],
  "output-limit": ["equal", "misreports", "misreports"],
  "output-limit-first": ["equal", "misreports", "misreports"],
  "content-filter": ["equal", "misreports", "misreports"],
  "provider-error": ["equal", "loses", "equal"],
  "provider-error-first": ["equal", "equal", "equal"],
  completed: ["equal", "equal", "equal"],
  "repeated-word": ["equal", "equal", "equal"],
  "reset-after-completed": ["equal", "equal", "equal"],
  refusal: ["equal", "equal", "equal"],
  "unsupported-item": ["blank", "blank", "blank"],
  empty: ["equal", "equal", "equal"],
  "cut-json": ["equal", "loses", "misreports"],
  "invoice-before-call": ["equal", "loses", "misreports"],
  "invoice-requested": ["equal", "loses", "equal"],
  "invoice-unheard": ["bills twice", "bills twice", "bills twice"],
  "invoice-answering": ["bills twice", "bills twice", "bills twice"],
  "browser-offline": ["misses", "loses", "misses"],
  "late-event": ["equal", "alters", "alters"],
};

const alterations: Record<string, RegExp> = {
  "missing-delta": /Itissafetoenter/,
  "repeated-delta": /TheTheprisms/,
  "late-event": /prisms.*prisms.*prisms/,
};

const firstAttempts: Record<string, { text: string; status: string }> = {
  ...Object.fromEntries(scenarios.map(({ id, expected }) => [id, expected])),
  "browser-offline": { text: lighthouse, status: "completed" },
  "late-event": { text: half, status: "cancelled" },
  recovery: { text: half, status: "interrupted" },
  "server-crash": { text: half, status: "interrupted" },
};

const verdicts = (kept: number, received: number) => ({
  equal: ["Both did equally well.", "Both did equally well."],
  loses: [`client lost ${received} characters.`, "Holdfast lost none."],
  misses: [`client never showed ${kept - received} characters.`, "Holdfast showed them all."],
  misreports: ["client called a broken answer finished.", "Holdfast told the truth."],
  alters: ["client changed what the model said.", "Holdfast changed nothing."],
  blank: ["client showed a blank, and no reason.", "Holdfast said what it could not show."],
  "gives up": ["client left the answer unfinished.", "Holdfast finished it, with no click."],
  "bills twice": ["client billed twice.", "Holdfast billed once."],
});

async function playAndCheck(lab: LabPage, app: App, { id, title, bills, incident, fault, recover }: LabScenario) {
  const { page, typical, holdfast } = lab;
  await page.getByRole("link", { name: title, exact: true }).dispatchEvent("click");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await lab.button("Run").dispatchEvent("click");
  const { text = "", status = "" } = firstAttempts[id] ?? {};
  await lab.shows(holdfast, status, ...(bills || recover || incident === "late" ? ["completed"] : []));
  expect(await lab.letters(holdfast)).toBe(lettersOf(id === "refusal" ? "I can't help with that request." : text));

  const received = incident === "offline" ? first(fault.position, lighthouse) : text;
  for (const [index, outcome] of (outcomes[id] ?? []).entries()) {
    const kind = lab.button(["Like the SDKs", "Erases", "Trusts"][index] ?? "");
    await kind.dispatchEvent("click");
    await expect(kind).toHaveAttribute("aria-pressed", "true");
    const [theirs, ours] = verdicts([...text].length, [...received].length)[outcome];
    await expect(lab.verdict(typical)).toContainText(theirs);
    await expect(lab.verdict(holdfast)).toHaveText(ours);

    const [shown, kept] = [await lab.letters(typical), await lab.letters(holdfast, incident === "late" ? 1 : 0)];
    if (bills) expect(shown).toContain(lettersOf(afterInvoice));
    else if (outcome === "alters") expect(shown).toMatch(alterations[id] ?? /^$/);
    else if (outcome === "misses") expect(shown).toBe(lettersOf(received));
    else expect(shown).toBe(outcome === "loses" ? "" : kept);
    if (outcome === "loses")
      await expect(typical).toContainText(bills ? "it showed an error in place of this" : "Something went wrong");
    if (outcome === "misreports") await expect(typical).toContainText("“Finished”, falsely");
  }

  if (!bills) return;
  const sql = `SELECT (SELECT count(*)::int FROM "Invoice" WHERE "conversationId" = side.value::uuid) AS count
        FROM "LabRun", json_each_text(record->'conversations') side WHERE id = $1 ORDER BY side.key`;
  const counts = await app.query(sql, [new URL(page.url()).searchParams.get("run")]);
  const theirs = outcomes[id]?.[0] === "bills twice" ? 2 : 1;
  expect(counts.map(({ count }) => count)).toEqual([theirs, theirs, 1, theirs]);
}

test("every scenario gives the panes and the verdict that it should, against each kind of client", async ({
  context,
  app,
}) => {
  test.slow();
  expect(Object.keys(outcomes).sort()).toEqual(labScenarios.map(({ id }) => id).sort());
  // Much of a run is waiting, so three tabs share the list.
  const waiting = [...labScenarios];
  const tab = async () => {
    const lab = await new LabPage(await context.newPage()).open("completed");
    for (let next = waiting.shift(); next; next = waiting.shift())
      await test.step(next.title, () => playAndCheck(lab, app, next));
    expect(lab.problems).toEqual([]);
  };
  await Promise.all([tab(), tab(), tab()]);
});

test("a run survives a reload, is cut by hand, and can be continued and retried", async ({ page }) => {
  const lab = await new LabPage(page).open("connection-cut", "Slow");
  await page.getByRole("slider").fill("80");
  await lab.button("Run").click();
  await expect(lab.typical).toContainText("A lighthouse");
  await page.reload();
  for (const pane of [lab.typical, lab.holdfast]) await lab.shows(pane, "streaming");
  await lab.button("Cut it now").click();
  await lab.shows(lab.holdfast, "interrupted");
  expect((await lab.letters(lab.holdfast)).length).toBeLessThan(lettersOf(lighthouse).length - 100);
  await expect(lab.wire.getByTestId("fault")).toBeVisible();
  await expect(lab.wire.getByTestId("endings")).toContainText(/Closed without warning.*whole.*No terminal event/);
  await expect(lab.wire).toContainText(/interrupted.*no_terminal/);

  await lab.button("Continue").click();
  await lab.button("Retry", lab.typical).click();
  await lab.shows(lab.holdfast, "interrupted", "completed");
  await lab.shows(lab.typical, "finished");
  await expect(lab.wire).toContainText(/statuscompleted/);
  await page.reload();
  await lab.shows(lab.holdfast, "interrupted", "completed");
  expect((await lab.letters(lab.holdfast)) + (await lab.letters(lab.holdfast, 1))).toBe(lettersOf(lighthouse));
  expect(await lab.letters(lab.typical)).toBe(lettersOf(lighthouse));
});

test("the tour goes by the arrow keys, and Holdfast's pane really loses its connection in it", async ({ page }) => {
  const lab = await new LabPage(page).open("missing-delta", "Normal");
  await page.getByRole("slider").fill("2");
  const title = page.getByRole("heading", { level: 1 });
  await lab.button("Take the tour").click();
  await expect(page.getByRole("navigation", { name: "Tour" })).toContainText("1 of 5");
  await page.keyboard.press("ArrowRight");
  await expect(lab.holdfast.getByRole("article")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(title).toHaveText("Server crash, with recovery");
  await page.evaluate(() => history.pushState(null, "", "/lab?tour=1&scenario=browser-offline"));
  await expect(title).toHaveText("Browser offline");
  await page.keyboard.press("ArrowRight");
  await expect(lab.holdfast).toContainText("Reconnecting");
  await lab.shows(lab.holdfast, "completed");
  await page.keyboard.press("ArrowLeft");
  await expect(title).toHaveText("Missing piece");
  await page.keyboard.press("ArrowRight");
  await expect(lab.wire).toContainText("It is not safe");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("navigation", { name: "Scenarios" })).toBeVisible();
});
