import { describe, expect, test } from "vitest";
import { createDatabase } from "@/lib/testing/database";
import { expectWhole, setStage, watch } from "./stage";

const stage = await setStage();
const DATABASE_URL = await createDatabase();
const [owner, other] = await Promise.all([
  stage.start({ DATABASE_URL, HOLDFAST_LEASE_SECONDS: "3" }),
  stage.start({ DATABASE_URL }),
]);
const here = await owner.admin();
const there = here.on(other.url);
const stored = (id) => there.get(`/api/attempts/${id}`);

async function awaitingApproval(order) {
  const answer = await stage.begin(here, there);
  answer.exchange.call("refund", { order }).finish();
  await expect.poll(() => stored(answer.id)).toMatchObject({ status: "awaiting_approval" });
  return { ...answer, approve: `/api/tool-calls/${(await stored(answer.id)).toolCalls[0].id}/approve` };
}

describe("with no sticky routing", () => {
  test("an answer sent on one replica streams on another, and resumes there by seq", async () => {
    const answer = await stage.begin(here, there);
    const resumed = await watch(there, answer.id, answer.watcher.seq);
    answer.exchange.text("two");
    await resumed.sees("two");
    answer.exchange.finish();
    expect(await answer.watcher.end).toEqual({ status: "completed", reason: null });
    expect(answer.watcher.text).toBe("One two");
  });

  test.for([
    ["before the first byte", "ask", ""],
    ["after it", "begin", "One "],
  ])("Stop on another replica closes the provider's socket %s", async ([, step, text]) => {
    const { id, exchange, watcher } = await stage[step](here);
    expect(await there.post(`/api/attempts/${id}/stop`)).toMatchObject({ status: "cancelled", text });
    await exchange.closed;
    expect(await watcher.end).toEqual({ status: "cancelled", reason: "stopped_by_user" });
    expect(watcher.text).toBe(text);
  });

  test("Approve on both replicas at once runs the tool once", async () => {
    const answer = await awaitingApproval("both");
    await Promise.all([there.post(answer.approve), here.post(answer.approve)]);
    await expectWhole({ ...answer, exchange: await stage.nextRequest() });
    expect(stage.executions("both")).toBe(1);
  });
});

describe("after a crash", () => {
  test("a frozen process that wakes after being reaped writes nothing and starts no tool", async () => {
    const { id, exchange, watcher } = await stage.begin(here);
    owner.process.child.kill("SIGSTOP");
    exchange.text("too late").call("charge", { order: "frozen" }).finish();
    const reaped = await there.ended(id).finally(() => owner.process.child.kill("SIGCONT"));
    expect(reaped).toMatchObject({ status: "interrupted", reason: "server_lost", text: "One ", toolCalls: [] });

    expect(await watcher.end).toEqual({ status: "interrupted", reason: "server_lost" });
    expect(watcher.text).toBe("One ");
    await expectWhole(await stage.begin(here));
    expect(await stored(id)).toEqual(reaped);
    expect(stage.executions("frozen")).toBe(0);
  });

  test("kill -9 loses nothing that was seen, repeats no tool, and leaves an approval waiting", async () => {
    const waiting = await awaitingApproval("waiting");
    const release = stage.holdTools();
    const charging = await stage.begin(here);
    charging.exchange.call("charge", { order: "cut" }).finish();
    await expect.poll(() => stage.executions("cut")).toBe(1);
    const { id, exchange, watcher } = await stage.begin(here);
    // The kill must land among commits, not between them.
    const talking = setInterval(() => exchange.text("more "), 1);
    await expect.poll(() => watcher.text.length).toBeGreaterThan(500);
    await owner.kill();
    clearInterval(talking);
    release();

    expect(await watcher.end).toBeNull();
    const lost = await there.ended(id);
    expect(lost).toMatchObject({ status: "interrupted", reason: "server_lost", actions: ["retry", "continue"] });
    expect(lost.text.slice(0, watcher.text.length)).toBe(watcher.text);

    const cut = await there.ended(charging.id);
    expect(cut).toMatchObject({ toolCalls: [{ state: "unknown" }], actions: ["retry", "resolve"] });
    const retry = await there.post(`/api/attempts/${cut.id}/retry`);
    (await stage.nextRequest()).call("charge", { order: "cut" }).finish();
    await expect.poll(() => stored(retry.id)).toMatchObject({ status: "awaiting_approval" });
    expect(stage.executions("cut")).toBe(1);

    await there.post(waiting.approve);
    await expectWhole({ ...waiting, exchange: await stage.nextRequest() });
    expect(stage.executions("waiting")).toBe(1);
  });
});
