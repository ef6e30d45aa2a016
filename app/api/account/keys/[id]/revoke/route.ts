import { revokeKey } from "@/lib/auth/api-keys";
import { route } from "@/lib/http/route";

export const POST = route({ summary: "Revoke an API key", keys: false }, ({ user, id }) => revokeKey(user, id));
