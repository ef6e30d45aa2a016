import { expect, test } from "vitest";
import { followAttempt, stopAttempt } from "@/lib/attempts/commands";
import { db } from "@/lib/db/client";
import { reduce } from "@/lib/protocol/reduce";
import { ask, ended, runtime, startRuntime, stored, storedAs, userId, watched } from "@/lib/testing/in-process";
import { scenarios } from "./scenarios";

await startRuntime();

test.concurrent.for(scenarios)("$id is stored, streamed and recovered truthfully", async (scenario) => {
  const { toolStates = [], ...expected } = scenario.expected;
  const { conversationId, ...first } = await ask(scenario.prompt, { schema: scenario.schema });
  const events = watched(first.id);
  if (scenario.needsStop)
    await storedAs(first.id, { text: expected.text }).then(() => stopAttempt(runtime, userId, first.id));
  const seen = (await events).reduce(reduce, first);

  const attempt = await stored(first.id);
  expect(attempt).toMatchObject(expected);
  expect(attempt.toolCalls.map(({ state }) => state)).toEqual(toolStates);
  expect(seen).toEqual(attempt);
  expect(await db().event.count({ where: { attemptId: first.id } })).toBe(0);

  if (attempt.status === "completed") return;
  for (const kind of attempt.actions.toReversed()) {
    const next = await ended((await followAttempt(runtime, { userId }, first.id, kind)).id);
    expect(next).toMatchObject({ kind, status: "completed", continuesId: kind === "continue" ? first.id : null });
    const before = kind === "continue" ? attempt.text : "";
    if (scenario.answer && before !== scenario.answer) expect(before + next.text).toBe(scenario.answer);
    if (scenario.schema) expect([attempt.structured.state, next.structured.state]).toEqual(["draft", "valid"]);
  }
  expect(await stored(first.id)).toEqual(attempt);
  expect(await db().invoice.count({ where: { conversationId } })).toBe(scenario.id.startsWith("invoice") ? 1 : 0);
});
