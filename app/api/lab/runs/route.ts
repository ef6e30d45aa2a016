import { z } from "zod";
import { labRoute } from "@/lib/lab/route";
import { startRun } from "@/lib/lab/runs";
import { newRunSchema } from "@/lib/protocol/lab";

export const POST = labRoute(
  { summary: "Start a run of the Failure Lab", body: newRunSchema, status: 201, answer: z.object({ id: z.string() }) },
  async ({ user, body }) => ({ id: await startRun(user, body) }),
);
