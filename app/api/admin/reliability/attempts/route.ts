import { route } from "@/lib/http/route";
import { listRecords } from "@/lib/usage/reliability";
import { attemptsQuery, recordPageSchema } from "@/lib/usage/schemas";

export const GET = route(
  {
    summary: "The attempts behind a metric, without their content",
    access: "admin",
    slow: true,
    query: attemptsQuery,
    answer: recordPageSchema,
  },
  ({ query }) => listRecords(query),
);
