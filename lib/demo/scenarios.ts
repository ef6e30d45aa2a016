import { early, unusual } from "./catalogue/endings";
import { toolsAndData } from "./catalogue/tools";
import { connection, damaged } from "./catalogue/wire";
import type { Scenario } from "./scenario";

/** The one catalogue behind the simulated model and the tests. It is plain data, safe to import anywhere. */
export const scenarios: Scenario[] = [...connection, ...damaged, ...early, ...unusual, ...toolsAndData];

const suggested = ["connection-cut", "bad-json", "output-limit", "invoice-answering"];

export const suggestions = scenarios
  .filter(({ id }) => suggested.includes(id))
  .map(({ title, prompt }) => ({ title, prompt }));
