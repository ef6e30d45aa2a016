import { z } from "zod";
import { takesPasswords } from "@/lib/auth/passwords";
import { accountSchema } from "@/lib/auth/schemas";
import { db } from "@/lib/db/client";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Read your account", answer: accountSchema },
  async ({ user: { id, name, email, role, recover } }) => {
    const passwords = await db().account.count({ where: { userId: id, providerId: "credential" } });
    return { name, email, role, recover, hasPassword: passwords > 0 && takesPasswords() };
  },
);

export const POST = route(
  {
    summary: "Choose whether the chat has your answers recovered, or dismiss the notice about your account",
    body: z.strictObject({ recover: z.boolean(), notice: z.null() }).partial(),
  },
  async ({ user, body }) => void (await db().user.update({ where: { id: user.id }, data: body })),
);
