import { expect, onTestFinished, test } from "vitest";
import { startProvider } from "@/lib/testing/provider";
import { startApp } from "../support/app";

test("with room in a budget for one answer, twenty sends at once over two replicas start one", async () => {
  const provider = await startProvider();
  onTestFinished(() => provider.close());
  const providers = [{ id: "mock", api: "responses", baseUrl: provider.baseUrl }];
  const first = await startApp({ yaml: { providers, budgets: [{ per: "month", tokens: 1000 }] } });
  const [person, second] = await Promise.all([first.admin(), first.replica()]);
  const chats = await Promise.all(Array.from({ length: 20 }, () => person.post("/api/conversations")));
  const sendAll = () =>
    Promise.all(
      chats.map(async ({ id }, index) => {
        const client = index % 2 ? person : person.on(second.url);
        const json = { text: "Hello", model: "mock/model" };
        return (await client.fetch(`/api/conversations/${id}/turns`, { json })).json();
      }),
    );

  const replies = await sendAll();
  expect(replies.flatMap(({ error }) => error?.code ?? [])).toEqual(Array(19).fill("budget_reserved"));
  (await provider.next()).text("An answer that uses it all.").finish("completed", 1000);
  expect(await person.ended(replies.find(({ id }) => id).id)).toMatchObject({ status: "completed" });

  expect((await sendAll()).map(({ error }) => error?.code)).toEqual(Array(20).fill("budget_used"));
  expect(provider.requests).toHaveLength(1);
  expect((await person.get("/api/admin/usage")).total).toMatchObject({ attempts: 1, outputTokens: 1000 });
});
