import { errorResponse } from "@/lib/http/route";
import { ApiError } from "@/lib/protocol/error";

/** Next would answer with a page, which a script cannot read. */
function refuse(): Response {
  return errorResponse(new ApiError(404, "not_found", "There is no such route. /api/openapi.json lists them."));
}

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as POST, refuse as PUT };
