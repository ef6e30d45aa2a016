import { labRoute } from "@/lib/lab/route";
import { cutRun } from "@/lib/lab/runs";

export const POST = labRoute({ summary: "Cut a lab run's connection now" }, ({ user, id }) => cutRun(user.id, id));
