import { serveAttachment } from "@/lib/attachments/serve";
import { discardUnsent } from "@/lib/attachments/store";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Download a file", produces: ["image/*", "application/octet-stream"] },
  ({ user, id, request }) => serveAttachment(user.id, id, request.headers.get("if-none-match")),
);

export const DELETE = route({ summary: "Discard a file, unless it has been sent" }, ({ user, id }) =>
  discardUnsent(user.id, id),
);
