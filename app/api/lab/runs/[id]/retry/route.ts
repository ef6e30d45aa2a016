import { z } from "zod";
import { labRoute } from "@/lib/lab/route";
import { retryInRun } from "@/lib/lab/runs";
import { clientKind } from "@/lib/lab/schemas";

export const POST = labRoute(
  { summary: "Press Retry in a lab run's typical client", body: z.strictObject({ client: clientKind }) },
  ({ user, id, body }) => retryInRun(user.id, id, body.client),
);
