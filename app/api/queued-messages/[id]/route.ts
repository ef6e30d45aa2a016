import { withdrawMessage } from "@/lib/attempts/queue/records";
import { route } from "@/lib/http/route";

export const DELETE = route({ summary: "Take back a queued message" }, ({ user, id }) => withdrawMessage(user.id, id));
