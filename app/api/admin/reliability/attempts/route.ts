import { route } from "@/lib/http/route";
import { attemptsQuery, recordPageSchema } from "@/lib/protocol/figures";
import { listRecords } from "@/lib/usage/reliability";

export const GET = route(
  {
    summary: "The attempts behind a figure, without their content",
    access: "admin",
    slow: true,
    query: attemptsQuery,
    answer: recordPageSchema,
  },
  ({ query }) => listRecords(query),
);
