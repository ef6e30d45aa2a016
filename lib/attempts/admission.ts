import { config } from "@/lib/config";
import type { Queryable } from "@/lib/db/client";
import { type Admission, features } from "@/lib/features";
import { ApiError } from "@/lib/protocol/error";
import { checkModelAccess } from "@/lib/team/access";
import type { AdmissionState } from "./sql/lock-conversation";

/** The one place that decides whether a person may use a model now. `denied` is what the access rules deny them. */
export async function admit(tx: Queryable, admission: Admission, denied: string[]): Promise<void> {
  await checkModelAccess(denied, admission.model.id);
  for (const feature of features()) await feature.admit?.(tx, admission);
}

export function checkLiveAttempts({ busy, liveForUser }: AdmissionState): void {
  if (busy) throw new ApiError(409, "attempt_live", "An answer is still in progress here. Stop it, or wait for it.");
  const limit = config().settings.HOLDFAST_MAX_LIVE_PER_USER;
  if (liveForUser >= limit) {
    throw new ApiError(429, "too_many_live_attempts", `You have ${limit} answers in progress, which is the limit.`, 2);
  }
}
