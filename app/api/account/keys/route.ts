import { z } from "zod";
import { createKey, listKeys } from "@/lib/auth/api-keys";
import { suspensionOf } from "@/lib/auth/key-suspension";
import { apiKeysSchema, nameSchema } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "List your API keys", keys: false, answer: apiKeysSchema }, async ({ user }) => ({
  keys: await listKeys(user.id),
  suspension: await suspensionOf(user.id),
}));

export const POST = route(
  {
    summary: "Create an API key, which is shown only this once",
    keys: false,
    body: z.strictObject({ name: nameSchema, days: z.int().min(1).max(365).default(90) }),
    status: 201,
    answer: z.object({ id: z.string(), key: z.string() }),
  },
  ({ user, body }) => createKey(user, body.name, body.days),
);
