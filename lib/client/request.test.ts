import { expect, test } from "vitest";
import { openTab } from "@/lib/testing/tab";
import { createOnce } from "./request";

test("a request keeps its key through a lost reply and a proxy's error, and gets a new one after success", async () => {
  const tab = await openTab();
  const create = createOnce();
  const send = () => create("/things", { text: "yes" });

  const lost = send();
  (await tab.next()).drop();
  await expect(lost).rejects.toMatchObject({ code: "unreachable" });
  const cut = send();
  (await tab.next()).stream('{"id":').drop();
  await expect(cut).rejects.toMatchObject({ code: "unreachable" });
  const failed = send();
  (await tab.next()).reply("Bad gateway", 502);
  await expect(failed).rejects.toThrow("The server answered 502. Try again in a moment.");
  for (const id of ["first", "second"]) {
    const sent = send();
    (await tab.next()).reply({ id }, 201);
    expect(await sent).toEqual({ id });
  }

  const keys = tab.calls.map(({ key }) => key);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 0, 0, 4]);
});

test("a double click shares a key, and another path or body does not", async () => {
  const tab = await openTab();
  const create = createOnce();
  const sent = [];
  for (const [path, text] of [
    ["/things", "yes"],
    ["/things", "yes"],
    ["/things", "no"],
    ["/others", "yes"],
  ] as const) {
    sent.push(create(path, { text }));
    await tab.next();
  }
  for (const call of tab.calls.toReversed()) call.reply({}, 201);
  await Promise.all(sent);

  const keys = tab.calls.map(({ key }) => key);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3]);
});
