import { route } from "@/lib/http/route";
import { writeInstructions } from "@/lib/instructions/instructions";
import { instructionsInput } from "@/lib/instructions/schemas";
import { audit } from "@/lib/team/audit";

export const POST = route(
  { summary: "Set the organisation's system prompt", access: "admin", body: instructionsInput },
  async ({ user, body }) => {
    await writeInstructions(null, body.text);
    await audit(user, "instructions.changed");
  },
);
