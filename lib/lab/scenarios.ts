import { deltasOf, lighthouse } from "@/lib/demo/answers";
import { halfway } from "@/lib/demo/catalogue/builders";
import { questionOf, type Scenario } from "@/lib/demo/scenario";
import { scenarios } from "@/lib/demo/scenarios";

export type LabScenario = Pick<Scenario, "id" | "title" | "description" | "fault" | "afterTool" | "schema"> & {
  group: string;
  question: string;
  /** What happens beside the wire at the moment of the fault. */
  incident?: "stop" | "late" | "offline" | "crash";
  /** The turn is sent as the chat sends it, so that the server finishes a broken answer. */
  recover?: true;
  /** It is about the invoice tool, so the person presses Retry after the break. */
  bills?: boolean;
  /** A typical client makes requests of its own in it, which must cost nothing and touch no real tool. */
  simulatedOnly?: boolean;
  /** The length of the answer in words, where the person may choose the place of the break. */
  words?: number;
};

const shared = {
  group: "Browser and server",
  question: "Explain how a lighthouse works.",
  words: countWords(lighthouse),
};

/** These are not the provider's doing, so no prompt can bring them about. */
const incidents: LabScenario[] = [
  {
    ...shared,
    id: "browser-offline",
    title: "Browser offline",
    description: "The reader's train enters a tunnel for a few seconds. The model knows nothing of it, and writes on.",
    fault: { kind: "hiccup", position: 26 },
    incident: "offline",
  },
  {
    ...shared,
    id: "late-event",
    title: "Late words from an old attempt",
    description:
      "The answer hangs, so the person asks again, and then the old one wakes up. Two answers must never be mixed.",
    fault: { kind: "hiccup", position: halfway },
    incident: "late",
    simulatedOnly: true,
  },
  {
    ...shared,
    id: "server-crash",
    title: "Server crash",
    description:
      "The server dies in the middle of the answer. This is simulated by abandoning one attempt, so nobody else is hurt.",
    fault: { kind: "reset", position: halfway },
    incident: "crash",
  },
  {
    ...shared,
    id: "recovery",
    title: "Server crash, with recovery",
    description:
      "The server dies in the middle of the answer, in a simulated crash. The reader should not have to do anything.",
    fault: { kind: "reset", position: halfway },
    incident: "crash",
    recover: true,
  },
];

function countWords(answer: string): number {
  return deltasOf(answer).length;
}

function fromCatalogue(scenario: Scenario): LabScenario {
  const { id, group, title, description, fault, afterTool, schema, answer, needsStop } = scenario;
  const bills = scenario.expected.toolStates !== undefined;
  return {
    id,
    group,
    title,
    description,
    fault,
    afterTool,
    schema,
    question: questionOf(scenario),
    incident: needsStop && "stop",
    bills,
    simulatedOnly: bills,
    words: answer && fault?.position ? countWords(answer) : undefined,
  };
}

export const labScenarios: LabScenario[] = [...scenarios.map(fromCatalogue), ...incidents];
