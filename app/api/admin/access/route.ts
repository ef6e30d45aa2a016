import { z } from "zod";
import { listResources, setAudience } from "@/lib/admin/resources";
import { audienceSchema, resourcesSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List providers, models and tool servers, with their health and who may use them",
    access: "admin",
    answer: resourcesSchema,
  },
  async () => ({ resources: await listResources() }),
);

export const POST = route(
  {
    summary: "Say who may use a provider, model or tool server",
    access: "admin",
    body: z.strictObject({ resource: z.string().max(400), only: audienceSchema }),
    answer: resourcesSchema.shape.resources.element.pick({ emptyGroups: true }),
  },
  ({ user, body }) => setAudience(user, body.resource, body.only),
);
