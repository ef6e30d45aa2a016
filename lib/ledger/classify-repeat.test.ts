import { expect, test } from "vitest";
import { classifyRepeat } from "./classify-repeat";

const base = { toolId: "charge", sideEffects: true, round: 1, reused: false, noEffect: false, earlier: [] };
const call = { ...base, attemptId: "retry", idempotencyKey: "same", state: "requested" };
const first = (key, state, more) => ({ ...base, attemptId: "first", idempotencyKey: key, state, ...more });
const own = (key, state, more) => first(key, state, { attemptId: "retry", ...more });
const refused = { noEffect: true };

test.for([
  ["is the first", [], "run"],
  ["follows calls to another tool", [first("other", "unknown", { toolId: "refund" })], "run"],
  ["has the key of one that succeeded", [first("same", "succeeded")], "reuse"],
  [
    "has the key of one that succeeded, beside one in doubt",
    [first("same", "succeeded"), first("other", "unknown")],
    "reuse",
  ],
  ["has the key of one that is unknown", [first("same", "unknown")], "ask"],
  ["has the key of one that is being run again", [first("same", "started")], "ask"],
  ["has the key of one that failed with any error", [first("same", "failed")], "ask"],
  ["follows its own attempt's error", [own("same", "failed")], "ask"],
  ["rewords its own attempt's error", [own("other", "failed")], "ask"],
  ["has the key of one that was refused", [first("same", "failed", refused)], "run"],
  ["corrects its own attempt's refused call", [own("other", "failed", refused)], "run"],
  ["has the key of one that never ran", [first("same", "abandoned")], "run"],
  ["follows its own attempt's success with another key", [own("other", "succeeded")], "run"],
  ["may reword another attempt's success", [first("other", "succeeded")], "ask"],
  ["may reword another attempt's refused call", [first("other", "failed", refused)], "ask"],
  ["was asked for beside that success", [first("other", "succeeded"), first("same", "failed", refused)], "run"],
  [
    "was asked for after that success, and never ran",
    [first("other", "succeeded"), first("same", "abandoned", { round: 2 })],
    "ask",
  ],
  [
    "was asked for before that success",
    [first("same", "failed", refused), first("other", "succeeded", { round: 2 })],
    "ask",
  ],
  [
    "was questioned beside that success",
    [first("other", "succeeded"), first("same", "denied", { earlier: [{}] })],
    "ask",
  ],
])("a call that %s", ([, ledger, action]) => {
  expect(classifyRepeat(call, { idempotent: false }, ledger).action).toBe(action);
});

test("a call that only reads always runs", () => {
  const reads = { ...call, sideEffects: false };
  expect(classifyRepeat(reads, { idempotent: false }, [first("same", "succeeded")]).action).toBe("run");
});

test("an idempotent tool runs again after an error, under the same key only, and never beside a call that may be running", () => {
  const after = (...ledger) => classifyRepeat(call, { idempotent: true }, ledger).action;
  expect([after(own("same", "failed")), after(first("same", "failed"))]).toEqual(["run", "run"]);
  expect([after(own("other", "failed")), after(first("same", "unknown"))]).toEqual(["ask", "ask"]);
});

test("the person is shown every call that this one may repeat", () => {
  const ledger = [first("a", "succeeded"), first("b", "abandoned"), own("c", "failed")];
  expect(classifyRepeat(call, { idempotent: false }, ledger).earlier).toEqual([ledger[2], ledger[0]]);
});
