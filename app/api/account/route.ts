import { takesPasswords } from "@/lib/auth/passwords";
import { db } from "@/lib/db/client";
import { route } from "@/lib/http/route";
import { accountSchema } from "@/lib/protocol/accounts";

export const GET = route(
  { summary: "Read your account", answer: accountSchema },
  async ({ user: { id, name, email, role } }) => {
    const passwords = await db().account.count({ where: { userId: id, providerId: "credential" } });
    return { name, email, role, hasPassword: passwords > 0 && takesPasswords() };
  },
);
