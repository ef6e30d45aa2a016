import { startBillingServer } from "@/lib/testing/billing-server";
import { expect } from "./support/fixtures";
import { test as base } from "./support/mock-fixtures";

const test = base.extend<object, { billing: Awaited<ReturnType<typeof startBillingServer>> }>({
  billing: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const billing = await startBillingServer();
      await use(billing);
      billing.close();
    },
    { scope: "worker" },
  ],
  appOptions: [
    ({ billing: { url } }, use) => use({ yaml: { mcpServers: [{ id: "billing", url }] } }),
    { scope: "worker" },
  ],
});

test("a call waits for approval through a reload, runs once, and is reused or questioned on Retry", async ({
  chat,
  page,
  provider,
  billing,
}) => {
  const card = chat.last.getByRole("region", { name: "Tool call charge" });
  await chat.send("Charge Acme");
  (await provider.next()).text("Charging.").call("charge", { customer: "Acme" }).finish();
  await chat.shows("awaiting_approval");
  await page.reload();
  await expect(card.getByRole("term")).toHaveText(["customer"]);
  await expect(card.getByRole("definition")).toHaveText(["Acme"]);
  expect(billing.runsFor("Acme")).toHaveLength(0);
  await chat.button("Approve").dblclick();
  (await provider.next()).text("It is").finish("unknown");
  await chat.shows("interrupted");
  await expect(chat.answer()).toHaveText(/^Charging\..*Done.*charged AcmeIt is$/);

  await chat.button("Retry").click();
  (await provider.next()).call("charge", { customer: "Acme" }).finish();
  await expect(card).toContainText("Reused from an earlier attempt");
  (await provider.next()).call("charge", { customer: "Acme", note: "reworded" }).finish();
  await expect(card.last()).toContainText(/Earlier call.*customerAcmeThis call.*notereworded/);
  await chat.button("Deny").click();
  (await provider.next()).text("Left alone.").finish();
  await chat.shows("interrupted", "completed");
  await expect(card.last()).toContainText("Denied");
  expect(billing.runsFor("Acme")).toHaveLength(1);
});

test("Continue is withheld while an outcome is unknown, until the person or a late result settles it", async ({
  chat,
  provider,
  billing,
}) => {
  const stopDuringCharge = async (customer: string): Promise<() => void> => {
    const release = billing.hold(customer);
    await chat.send(`Charge ${customer}`);
    (await provider.next()).call("charge", { customer }).finish();
    await chat.button("Approve").click();
    await expect.poll(() => billing.runsFor(customer)).toHaveLength(1);
    await chat.button("Stop").click();
    await expect(chat.status()).toContainText("Continue is withheld");
    await expect(chat.button("Continue")).toHaveCount(0);
    return release;
  };

  const releaseFirst = await stopDuringCharge("Initech");
  await chat.button("It happened").click();
  await expect(chat.button("Continue")).toBeVisible();
  releaseFirst();

  (await stopDuringCharge("Globex"))();
  await expect(chat.answer()).toContainText("charged Globex");
  await expect(chat.button("Continue")).toBeVisible();
});

test("the page never says that nothing changed while a call may have taken effect", async ({
  chat,
  provider,
  billing,
}) => {
  const card = chat.last.getByRole("region", { name: "Tool call charge" });
  const charge = async (args: object): Promise<void> => (await provider.next()).call("charge", args).finish();

  await chat.send("Charge Hooli");
  await charge({ customer: "Hooli", note: "then throw" });
  await chat.button("Approve").click();
  await charge({ customer: "Hooli" });
  await expect(card.first()).toContainText("Failed, but may have taken effect");
  await expect(card.last()).toContainText(/Earlier call.*Its errorThe bank timed out\..*This call/);
  await chat.button("Stop").click();
  await expect(chat.status()).toContainText("may have taken effect first");

  const release = billing.hold("Umbrella");
  await chat.send("Charge Umbrella");
  await charge({ customer: "Umbrella" });
  await chat.button("Approve").click();
  await expect.poll(() => billing.runsFor("Umbrella")).toHaveLength(1);
  await chat.button("Stop").click();
  await chat.button("It did not happen").click();
  await expect(chat.status()).toContainText("is marked as not done");
  release();
  await expect(card).toContainText("charged Umbrella");
  await expect(chat.status()).toContainText("ran, but the model never got its result");
});

test("Run it again shows a second lost reply, and warns of a later success", async ({ chat, page, provider }) => {
  const card = page.getByRole("region", { name: "Tool call charge" }).first();
  await chat.send("Charge Stark");
  (await provider.next()).call("charge", { customer: "Stark", note: "HTTP 502" }).finish();
  await chat.button("Approve").click();
  (await provider.next()).text("I could not").finish("unknown");
  await chat.button("Run it again").click();
  await expect(card).toContainText(/sent 2 times.*again no result came back/);

  await chat.button("Retry").click();
  (await provider.next()).call("charge", { customer: "Stark" }).finish();
  await chat.button("Approve").click();
  (await provider.next()).text("Charged.").finish();
  await chat.shows("interrupted", "completed");
  await card.getByRole("button", { name: "Run it again" }).click();
  await expect(card.getByRole("alert")).toContainText('A later call to charge succeeded, with {"customer":"Stark"}');
  await card.getByRole("button", { name: "Run it anyway" }).click();
  await expect(card).toContainText("sent 3 times");
});
