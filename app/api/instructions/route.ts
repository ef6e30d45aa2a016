import { route } from "@/lib/http/route";
import { readInstructions, writeInstructions } from "@/lib/instructions/instructions";
import { instructionsInput, instructionsSchema } from "@/lib/instructions/schemas";

export const GET = route(
  { summary: "Read the organisation's instructions and your own", answer: instructionsSchema },
  ({ user }) => readInstructions(user.id),
);

export const POST = route({ summary: "Set your personal instructions", body: instructionsInput }, ({ user, body }) =>
  writeInstructions(user.id, body.text),
);
