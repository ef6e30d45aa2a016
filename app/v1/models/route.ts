import { route } from "@/lib/http/route";
import { likeOpenAI } from "@/lib/v1/errors";
import { listModels } from "@/lib/v1/models";

export const GET = route({ summary: "List the models", ...likeOpenAI }, ({ user }) => listModels(user.denied));
