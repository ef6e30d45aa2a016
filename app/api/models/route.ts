import { route } from "@/lib/http/route";
import { modelListSchema } from "@/lib/protocol/conversation";
import { listModels } from "@/lib/providers/models";

export const GET = route({ summary: "List the models on offer", answer: modelListSchema }, () => listModels());
