import { z } from "zod";
import { listPeople } from "@/lib/admin/lists";
import { peopleSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

const query = z.object({ q: z.string().trim().max(254).default(""), cursor: z.string().max(254).optional() });

export const GET = route(
  { summary: "List people, or find them by name or email", access: "admin", query, answer: peopleSchema },
  ({ query }) => listPeople(query.q, query.cursor),
);
