import { z } from "zod";
import { listAudit } from "@/lib/admin/lists";
import { auditPageSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const query = z.object({
  q: z.string().trim().max(254).default(""),
  cursor: z.coerce.number().pipe(z.int32()).optional(),
});

export const GET = route(
  { summary: "List the audit entries, newest first", access: "admin", slow: true, query, answer: auditPageSchema },
  ({ query }) => listAudit(query.q, query.cursor),
);
