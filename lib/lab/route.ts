import { config } from "@/lib/config";
import { route } from "@/lib/http/route";
import { ApiError } from "@/lib/protocol/error";

/** A route that HOLDFAST_LAB=false takes away. */
export const labRoute: typeof route = (spec, handle) =>
  route(spec, (call) => {
    if (!config().settings.HOLDFAST_LAB) throw new ApiError(404, "lab_off", "The Failure Lab is turned off here.");
    return handle(call);
  });
