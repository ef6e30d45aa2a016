import { errorResponse } from "@/lib/http/route";
import { ApiError } from "@/lib/protocol/error";
import { likeOpenAI } from "@/lib/v1/errors";

function refuse(): Response {
  const message = "There is no such route. Holdfast serves /v1/models, /v1/chat/completions and /v1/responses.";
  return errorResponse(new ApiError(404, "not_found", message), likeOpenAI.errorBody);
}

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as POST, refuse as PUT };
