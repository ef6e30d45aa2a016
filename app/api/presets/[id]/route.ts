import type { Caller } from "@/lib/auth/session";
import { route } from "@/lib/http/route";
import { deletePreset, replacePreset } from "@/lib/instructions/presets";
import { presetInput } from "@/lib/instructions/schemas";
import { audit } from "@/lib/team/audit";

/** An API key changes nothing as an admin. */
function editor(user: Caller): Caller {
  return user.withKey ? { ...user, role: "user" } : user;
}

export const POST = route({ summary: "Replace a preset", body: presetInput }, async ({ user, id, body }) => {
  const { shared } = await replacePreset(editor(user), id, body);
  if (shared || body.shared) await audit(user, shared ? "preset.changed" : "preset.shared", id);
});

export const DELETE = route({ summary: "Delete a preset" }, async ({ user, id }) => {
  const { shared } = await deletePreset(editor(user), id);
  if (shared) await audit(user, "preset.deleted", id);
});
