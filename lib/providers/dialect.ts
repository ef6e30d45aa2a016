import type { ProviderConfig } from "@/lib/config/providers";
import type { Ending } from "@/lib/protocol/status";
import type { Output } from "./decode/output";
import type { RoundRequest } from "./types";

/**
 * Gives meaning to one round's events. Their types are claims, not checks: a reader tests what it uses, and
 * whatever it throws ends the round as a parse error.
 */
export interface Reader {
  /** Returns an ending once the event settles the round. */
  event(event: object): Ending | undefined;
  /** The ending that the events so far amount to if nothing follows. `done` says that `[DONE]` came. */
  ending(done: boolean): Ending | undefined;
  /** What must go back with this round's calls. */
  providerItems(): unknown;
}

export type Dialect = {
  path: string;
  body(request: RoundRequest): Record<string, unknown>;
  reader(output: Output, provider: Pick<ProviderConfig, "trustDone">): Reader;
  /** Whether an event, or a whole answer, has this dialect's shape. */
  recognises(json: object): boolean;
  /** Turns the answer of a server that ignored `stream` into the events that it should have sent. */
  unstream(json: object): object[];
};
