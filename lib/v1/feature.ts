import type { Feature } from "@/lib/features";
import { ApiError } from "@/lib/protocol/error";
import { origins, savePieces } from "./records";

const transientOrigins: string[] = Object.values(origins);

/** The OpenAI-compatible endpoint. Its routes are in app/v1. */
export const feature: Feature = {
  transientOrigins,
  saveEnding: savePieces,
  async admit(_tx, { origin, ownPrompt }) {
    if (ownPrompt || !transientOrigins.includes(origin)) return;
    throw new ApiError(409, "prompt_not_stored", "The prompt of a request to /v1 is not stored. Send it again there.");
  },
};
