import { route } from "@/lib/http/route";
import { modelListSchema } from "@/lib/protocol/conversation";
import { modelsFor } from "@/lib/team/access";

export const GET = route({ summary: "List the models on offer", answer: modelListSchema }, ({ user }) =>
  modelsFor(user.denied),
);
