import { z } from "zod";
import { labRoute } from "@/lib/lab/route";
import { startRun } from "@/lib/lab/runs";
import { newRunSchema } from "@/lib/lab/schemas";

export const POST = labRoute(
  { summary: "Start a run of the Failure Lab", body: newRunSchema, status: 201, answer: z.object({ id: z.string() }) },
  async ({ runtime, user, body }) => ({ id: await startRun(runtime, user, body) }),
);
