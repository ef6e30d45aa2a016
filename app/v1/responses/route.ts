import { route } from "@/lib/http/route";
import { likeOpenAI } from "@/lib/v1/errors";
import { respond } from "@/lib/v1/reply";
import { responsesRequest } from "@/lib/v1/responses-request";

export const POST = route({ summary: "Create a response", body: responsesRequest, ...likeOpenAI }, respond);
