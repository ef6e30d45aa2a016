import { readRun } from "@/lib/lab/record";
import { labRoute } from "@/lib/lab/route";
import { runSchema } from "@/lib/lab/schemas";

export const GET = labRoute({ summary: "Read a lab run as it stands", answer: runSchema }, ({ user, id }) =>
  readRun(user.id, id),
);
