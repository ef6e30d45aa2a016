import { asking, halfway } from "./catalogue/builders";
import { early, unusual } from "./catalogue/endings";
import { toolsAndData } from "./catalogue/tools";
import { connection, damaged } from "./catalogue/wire";
import type { Scenario } from "./scenario";

/** The one catalogue behind the simulated model and the tests. It is plain data, safe to import anywhere. */
export const scenarios: Scenario[] = [...connection, ...damaged, ...early, ...unusual, ...toolsAndData];

/** The one prompt that is sent with `recover`. The others leave Continue and Retry to the person. */
export const recoveryDemo = {
  title: "Finishes by itself",
  ...asking("and carry on by yourself after a cut", "cut", halfway),
};

const suggested = ["connection-cut", "output-limit", "invoice-answering"];

export const suggestions = [
  { title: recoveryDemo.title, prompt: recoveryDemo.prompt, recover: true },
  ...scenarios.filter(({ id }) => suggested.includes(id)).map(({ title, prompt }) => ({ title, prompt })),
];
