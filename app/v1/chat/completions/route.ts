import { route } from "@/lib/http/route";
import { chatRequest } from "@/lib/v1/chat-request";
import { likeOpenAI } from "@/lib/v1/errors";
import { respond } from "@/lib/v1/reply";

export const POST = route({ summary: "Create a chat completion", body: chatRequest, ...likeOpenAI }, respond);
