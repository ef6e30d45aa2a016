import { z } from "zod";
import { emailSchema, groupName, groupsSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";
import { listGroups, setLocalGroup } from "@/lib/team/groups";

export const GET = route(
  { summary: "List the groups, with their members", access: "admin", answer: groupsSchema },
  async () => ({
    groups: await listGroups(),
  }),
);

export const POST = route(
  {
    summary: "Create a local group, or replace its members",
    access: "admin",
    body: z.strictObject({ name: groupName, emails: z.array(emailSchema).max(5000) }),
  },
  ({ user, body }) => setLocalGroup(user, body.name, body.emails),
);
