import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { ApiError } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";
import { asSignedIn, auth } from "./better-auth";
import { clientAddress } from "./origin";
import { limitTries } from "./password-tries";
import type { User } from "./session";

type Change = { currentPassword: string; newPassword: string; revokeOtherSessions: boolean };

export function takesPasswords(): boolean {
  return config().settings.HOLDFAST_PASSWORD_SIGN_IN === "on";
}

export function checkTakesPasswords(): void {
  if (!takesPasswords()) throw new ApiError(403, "passwords_off", "Passwords are turned off here. Use single sign-on.");
}

export async function signInWithPassword(headers: Headers, email: string, password: string): Promise<Response> {
  checkTakesPasswords();
  const address = clientAddress(headers);
  const response = await limitTries(email, address, () =>
    auth().api.signInEmail({ body: { email, password }, headers, asResponse: true }),
  );
  // Once sign-on is turned off, whoever has a password no longer depends on it for their keys.
  const signOn = config().settings.HOLDFAST_OIDC_ISSUER ? {} : { signedOnAt: null, refusedAt: null };
  if (response.ok) await db().user.updateMany({ where: { email }, data: { signedInAt: new Date(), ...signOn } });
  // What names no account is not recorded: it may be a password, typed in the wrong field.
  if (response.ok || (await db().user.count({ where: { email } }))) {
    await audit({ email }, response.ok ? "sign-in.succeeded" : "sign-in.refused", "", `password, from ${address}`);
  }
  return response;
}

export async function changePassword(user: User, headers: Headers, body: Change): Promise<Response> {
  checkTakesPasswords();
  const response = await limitTries(user.email, clientAddress(headers), () =>
    asSignedIn(auth().api.changePassword({ body, headers, asResponse: true })),
  );
  if (response.ok) await audit(user, "password.changed");
  return response;
}
