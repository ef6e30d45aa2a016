import { randomBytes } from "node:crypto";
import { z } from "zod";
import { newAccount, resetAccount } from "@/lib/auth/accounts";
import { config } from "@/lib/config";
import { SetupError } from "@/lib/config/setup-error";
import { db } from "@/lib/db/client";
import { migrate } from "@/lib/db/migrate";
import { audit } from "@/lib/team/audit";
import { withDatabase } from "./database";
import { migrationsFolder } from "./paths";

/** The way back in for whoever runs the server. The password is generated, so that it stays out of shell histories. */
export async function resetUser(typed: string, { admin = false }: { admin?: boolean }): Promise<void> {
  const email = typed.trim().toLowerCase();
  if (!z.email().safeParse(email).success) throw new SetupError(`"${typed}" is not an email address.`);
  const password = randomBytes(15).toString("base64url");
  await withDatabase(async (url) => {
    await migrate(url, migrationsFolder);
    try {
      const user = await db().user.findUnique({ where: { email } });
      if (!user && !admin) throw new SetupError(`There is no account for ${email}. With --admin, one is created.`);
      const person = { name: "Admin", email, password, role: "admin", emailVerified: true };
      if (user) await resetAccount(user.id, password, admin);
      else await db().user.create({ data: await newAccount(person) });
      await audit({ email: "command line" }, user ? "user.reset" : "user.created", email, admin ? "admin" : "");
    } finally {
      await db().$disconnect();
    }
  });
  console.log(`${email} can sign in${admin ? " as an admin" : ""} with this password:\n\n  ${password}\n`);
  if (config().settings.HOLDFAST_PASSWORD_SIGN_IN === "off") {
    console.log("It is taken only once HOLDFAST_PASSWORD_SIGN_IN is on. Until then, use sign-on.");
  }
}
