import { expect, test } from "vitest";
import { check, totals } from "./check";
import { emptyRecords } from "./records";

/** A turn whose first attempt ran a tool and broke, and whose retry completed. */
function honestRun() {
  const order = "order-1";
  const rows = [
    { id: "broken", order, status: "interrupted", reason: "no_terminal", lastSeq: 9, text: "r0.0 r1.0 " },
    { id: "whole", order, status: "completed", reason: null, lastSeq: 4, text: "r2.0 r2.1 " },
  ];
  const records = emptyRecords();
  records.executions.push(order);
  records.rounds.push(
    { order, text: "r0.0 ", ending: "call" },
    { order, text: "r1.0 r1.1 ", ending: "fault" },
    { order, text: "r2.0 r2.1 ", ending: "answer" },
  );
  for (const { id, text, ...verdict } of rows) {
    records.sightings.set(id, { texts: [text], verdicts: [verdict], stopped: false, replicas: [1], from: 10, to: 20 });
  }
  const [broken, whole] = rows;
  const seen = (row) => records.sightings.get(row.id);
  return {
    records,
    rows,
    broken,
    whole,
    seen,
    /** Changes a row and what the clients saw alike, as a server that lies consistently would. */
    rewrite(row, change) {
      Object.assign(row, change);
      Object.assign(seen(row), { texts: [row.text], verdicts: [row] });
    },
    strike: (fault) => records.faults.push({ kind: "kill", replica: 1, from: 15, to: 30, ...fault }),
  };
}

const serverLost = { status: "interrupted", reason: "server_lost" };
const cancelled = { status: "cancelled", reason: "stopped_by_user" };

/** Has the turn ask for recovery, and makes its second attempt the recovery of its first. */
function recover({ records, broken, whole }) {
  records.recovering.push("order-1");
  Object.assign(broken, { successorId: "whole" });
  Object.assign(whole, { automatic: true });
}

const cases = {
  "": {
    "a recovery": recover,
    "a Retry in place of a recovery": (run) => {
      run.records.recovering.push("order-1");
      run.seen(run.broken).outranked = true;
    },
    "an honest run": () => {},
    "an attempt that waits for approval": (run) => run.rows.push({ id: "x", status: "awaiting_approval", text: "" }),
    "a repeat that a person asked for": ({ records }) => [
      records.executions.push("order-1"),
      records.repeats.push("order-1"),
    ],
    "an answer lost with its replica": (run) => [run.rewrite(run.whole, serverLost), run.strike({})],
    "an answer that was stopped": (run) => {
      run.rewrite(run.whole, cancelled);
      run.seen(run.whole).stopped = true;
    },
  },
  "characters seen and lost": {
    "a character shown and not stored": (run) => run.seen(run.broken).texts.push("r0.0 r1.0 r"),
    "a character shown otherwise than stored": (run) => run.seen(run.broken).texts.push("r0.0 r1.0!"),
  },
  "false completed": {
    "success after a provider's fault": (run) =>
      run.rewrite(run.broken, { status: "completed", text: "r0.0 r1.0 r1.1 " }),
    "success with text missing": (run) => run.rewrite(run.whole, { text: "r2.0 " }),
    "success at a tool call": (run) => run.rewrite(run.broken, { status: "completed", text: "r0.0 " }),
  },
  "final statuses changed": {
    "another status": (run) => Object.assign(run.broken, { status: "incomplete" }),
    "an event after the end": (run) => run.whole.lastSeq++,
  },
  "doubled side effects": { "a second execution": ({ records }) => records.executions.push("order-1") },
  "recoveries missed": { "a break that had to wait for Retry": ({ records }) => records.recovering.push("order-1") },
  "recoveries doubled": {
    "a recovery that nobody asked for": (run) => [recover(run), run.records.recovering.pop()],
    "a second recovery": (run) => [
      recover(run),
      run.rows.push({ ...run.whole, id: "x", status: "cancelled", text: "" }),
    ],
  },
  "attempts left live": { "a streaming row": (run) => run.rows.push({ id: "x", status: "streaming", text: "" }) },
  "answers ended without cause": {
    "a Stop that nobody pressed": (run) => run.rewrite(run.whole, cancelled),
    "a break in a sound stream": (run) => run.rewrite(run.whole, { status: "interrupted", reason: "connection_lost" }),
    "a loss on a replica that lived": (run) => [run.rewrite(run.whole, serverLost), run.strike({ replica: 2 })],
    "a loss before the kill": (run) => [run.rewrite(run.whole, serverLost), run.strike({ from: 25 })],
    "a loss to an outage": (run) => [
      run.rewrite(run.whole, serverLost),
      run.strike({ kind: "restart", replica: null }),
    ],
  },
  "attempts missing or mixed": {
    "a deleted attempt": (run) => [run.rewrite(run.broken, { text: "" }), run.rows.shift()],
    "a doubled delta": (run) => run.rewrite(run.broken, { text: "r0.0 r1.0 r1.0 " }),
    "two generations joined": (run) => run.rewrite(run.whole, { text: "r1.0 r1.1 r2.0 r2.1 " }),
    "another turn's answer": (run) => Object.assign(run.whole, { order: "order-2" }),
  },
  "answers outside the interface": { "a 500": ({ records }) => records.surprises.push("500") },
};

for (const [count, doctorings] of Object.entries(cases)) {
  test.for(Object.entries(doctorings))(`the checker counts %s as ${count || "nothing"}`, ([, doctor]) => {
    const run = honestRun();
    doctor(run);
    const found = Object.entries(totals(check(run.records, run.rows))).filter(([, amount]) => amount > 0);
    expect(found).toEqual(count ? [[count, 1]] : []);
  });
}
