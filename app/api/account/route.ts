import { takesPasswords } from "@/lib/auth/passwords";
import { accountSchema } from "@/lib/auth/schemas";
import { db } from "@/lib/db/client";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Read your account", answer: accountSchema },
  async ({ user: { id, name, email, role } }) => {
    const passwords = await db().account.count({ where: { userId: id, providerId: "credential" } });
    return { name, email, role, hasPassword: passwords > 0 && takesPasswords() };
  },
);
