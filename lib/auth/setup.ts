import { createHmac, randomBytes } from "node:crypto";
import { constantTimeEqual } from "better-auth/crypto";
import { config } from "@/lib/config";
import { db, type Queryable } from "@/lib/db/client";
import { ApiError } from "@/lib/protocol/error";
import { newAccount } from "./accounts";
import { appUrl } from "./origin";
import { checkTakesPasswords, takesPasswords } from "./passwords";

type NewAdmin = { name: string; email: string; password: string };

/** Settles the secret and the unattended admin. While there is still no admin, gives the link that creates one. */
export async function prepareAuth(): Promise<string | null> {
  const { settings } = config();
  settings.HOLDFAST_SECRET ??= await generatedSecret();
  if (!(await needsSetup())) return null;
  const { HOLDFAST_ADMIN_EMAIL: email, HOLDFAST_ADMIN_PASSWORD: password } = settings;
  if (!email || !password) return takesPasswords() ? `${appUrl()}/setup?token=${setupToken()}` : null;
  await createFirstAdmin({ name: "Admin", email, password });
  return null;
}

export async function needsSetup(client: Queryable = db()): Promise<boolean> {
  return (await client.user.findFirst({ where: { role: "admin" }, select: { id: true } })) === null;
}

export async function completeSetup({ token, ...admin }: NewAdmin & { token: string }): Promise<void> {
  checkTakesPasswords();
  if (!constantTimeEqual(token, setupToken())) {
    throw new ApiError(403, "bad_setup_token", "Open the set-up link printed in the terminal that started the server.");
  }
  if (!(await createFirstAdmin(admin))) {
    throw new ApiError(409, "already_set_up", "The first account already exists. Sign in instead.");
  }
}

/** Replicas that start together all propose a secret, and all read back the one that won. */
async function generatedSecret(): Promise<string> {
  const data = { name: "secret", value: randomBytes(32).toString("base64url") };
  await db().setting.createMany({ data, skipDuplicates: true });
  return (await db().setting.findUniqueOrThrow({ where: { name: data.name } })).value;
}

/** Derived from the secret, so that every replica accepts it. It is spent as soon as an admin exists. */
function setupToken(): string {
  return createHmac("sha256", config().settings.HOLDFAST_SECRET ?? randomBytes(32))
    .update("setup")
    .digest("base64url");
}

async function createFirstAdmin({ name, password, ...given }: NewAdmin): Promise<boolean> {
  const email = given.email.toLowerCase();
  const data = await newAccount({ name, email, password, role: "admin", emailVerified: true });
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('first admin'))`;
    if (!(await needsSetup(tx))) return false;
    // Sign-on can create accounts before there is an admin.
    if (await tx.user.count({ where: { email } })) {
      throw new ApiError(
        409,
        "email_taken",
        `${email} has an account. \`holdfast user ${email} --admin\` makes it admin.`,
      );
    }
    await tx.user.create({ data });
    return true;
  });
}
