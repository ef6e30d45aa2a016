import type { Feature } from "@/lib/features";
import { recordAttempt } from "./records";
import { rollUpSoon } from "./roll-up";

/** A record of each attempt, from which the dashboard, the usage report and budgets are counted. */
export const feature: Feature = { saveEnding: recordAttempt, afterEnding: rollUpSoon };
