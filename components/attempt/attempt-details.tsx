import { Fragment, type ReactNode } from "react";
import type { Attempt } from "@/lib/protocol/attempt";

export function AttemptDetails({ attempt }: { attempt: Attempt }): ReactNode {
  const {
    responseId,
    terminalType,
    providerSeq,
    gap,
    httpStatus,
    firstDeltaMs,
    silenceMs,
    usage,
    tries = [],
  } = attempt.diagnostics;
  const facts = {
    Model: attempt.model,
    Effort: attempt.effort,
    "Request changed": attempt.diagnostics.workarounds?.join(", "),
    Status: attempt.status,
    Reason: attempt.reason,
    "Terminal event": terminalType,
    "HTTP status": httpStatus,
    ...Object.fromEntries(
      tries.map(({ problem, httpStatus, waitMs }, index) => [
        `Try ${index + 1}`,
        [problem, httpStatus && `HTTP ${httpStatus}`, `then waited ${milliseconds(waitMs)}`].filter(Boolean).join(", "),
      ]),
    ),
    "Last seq": attempt.lastSeq,
    "Provider's last seq": providerSeq,
    Gap: gap && `expected ${gap.expected}, received ${gap.received}`,
    "Wait for first delta": milliseconds(firstDeltaMs),
    "Last delta to end": milliseconds(silenceMs),
    Tokens: usage && `${usage.inputTokens} in, ${usage.outputTokens} out${usage.estimated ? " (estimated)" : ""}`,
    "Attempt id": attempt.id,
    "Response id": responseId,
  };
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1 rounded-xl border bg-panel px-4 py-3 text-xs leading-5">
      {Object.entries(facts)
        .filter(([, value]) => value != null)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere font-mono">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

function milliseconds(value: number | undefined): string | undefined {
  return value === undefined ? undefined : `${Math.round(value)} ms`;
}
