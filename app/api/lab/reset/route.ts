import { labRoute } from "@/lib/lab/route";
import { resetLab } from "@/lib/lab/runs";

export const POST = labRoute({ summary: "Delete your lab runs and their invoices" }, ({ runtime, user }) =>
  resetLab(runtime, user.id),
);
