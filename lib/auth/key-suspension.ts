import { config } from "@/lib/config";
import { signInHours } from "@/lib/config/accounts";
import { db } from "@/lib/db/client";
import { ApiError } from "@/lib/protocol/error";
import { appUrl } from "./origin";
import type { Suspension } from "./schemas";

// The identity provider never tells us that it has removed somebody. All we see is that they stop signing on.

/** How long keys work after a sign-on. Less than a sign-in lasts would suspend those of people who are signed in. */
export function keyLifeHours(): number {
  const { settings } = config();
  return Math.max(settings.HOLDFAST_OIDC_KEY_DAYS * 24, signInHours(settings));
}

export async function suspensionOf(userId: string): Promise<Suspension | null> {
  const { signedOnAt, refusedAt } = await db().user.findUniqueOrThrow({ where: { id: userId } });
  if (refusedAt) return { at: refusedAt.toISOString(), renewUrl: renewUrl() };
  if (!signedOnAt) return null;
  return { at: new Date(signedOnAt.getTime() + keyLifeHours() * 3_600_000).toISOString(), renewUrl: renewUrl() };
}

export function keySuspended(): ApiError {
  const cause = "This key is suspended, because its owner has not used single sign-on lately, or was refused there.";
  return new ApiError(401, "key_suspended", `${cause} To renew it, open ${renewUrl()} in a browser and sign in.`);
}

/** With sign-on, not the sign-in page: that sends on whoever is signed in, without asking the provider. */
function renewUrl(): string {
  return appUrl() + (config().settings.HOLDFAST_OIDC_ISSUER ? "/api/auth/sign-in/oidc" : "/sign-in");
}
