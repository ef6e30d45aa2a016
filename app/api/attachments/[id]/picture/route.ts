import { z } from "zod";
import { servePicture } from "@/lib/attachments/serve";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "See an image, or a scanned page, as a model is shown it",
    query: z.object({ part: z.coerce.number().int().min(1).max(1e6).default(1) }),
    produces: ["image/*"],
  },
  ({ user, id, query, request }) => servePicture(user.id, id, query.part, request.headers.get("if-none-match")),
);
