// What each party to a run writes down. Nothing here comes from the product's types: see check.ts.

/** One request to the provider. Its words name it ("r12.0 ", "r12.1 "), so any text can be traced to its source. */
export type Round = {
  order: string;
  /** The replica that asked, by its key. */
  replica: number;
  text: string;
  /** `answer` and `call` are set as their successful terminal event is sent. */
  ending: "answer" | "call" | "fault" | "unfinished";
};

export type Verdict = { status: string; reason: string | null; lastSeq: number };

/** What the clients saw of one attempt, and did to it. */
export type Sighting = {
  /** Every text that was shown, except those that a longer one began with. */
  texts: string[];
  /** When new text was last shown. */
  grewAt: number;
  verdicts: Verdict[];
  stopped: boolean;
  /** The person went on without waiting for its recovery. */
  outranked?: boolean;
  /** The replicas that were asked to run it, and the times between which it can have been live. */
  replicas: number[];
  from: number;
  to: number;
};

/** A row of the database. `order` is the tag in its turn's text. */
export type Stored = Verdict & {
  id: string;
  turnId: string;
  order: string;
  text: string;
  automatic: boolean;
  continuesId: string | null;
  /** The kind of the provider's error, if it sent one. */
  problem: string | null;
  calls: number;
  /** The attempt that it names as its recovery. */
  successorId: string | null;
};

/** `replica` is null for Postgres. */
export type Fault = { kind: "kill" | "freeze" | "restart" | "hang"; replica: number | null; from: number; to: number };

export type Records = {
  rounds: Round[];
  sightings: Map<string, Sighting>;
  faults: Fault[];
  /** The orders that asked for recovery. */
  recovering: string[];
  /** The order of each execution of a tool. */
  executions: string[];
  errorsAfterEffect: number;
  /** An order for each time that a person, shown the earlier call, asked for it again. */
  repeats: string[];
  /** Answers that the interface does not allow: a 500, a skipped `seq`, a stream that never ends. */
  surprises: string[];
};

export function emptyRecords(): Records {
  return {
    rounds: [],
    sightings: new Map(),
    faults: [],
    recovering: [],
    executions: [],
    errorsAfterEffect: 0,
    repeats: [],
    surprises: [],
  };
}
