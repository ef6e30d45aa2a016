import { z } from "zod";
import { route } from "@/lib/http/route";
import { createPreset, listPresets } from "@/lib/instructions/presets";
import { presetInput, presetListSchema } from "@/lib/instructions/schemas";
import { audit } from "@/lib/team/audit";

export const GET = route(
  { summary: "List your presets and the shared ones", answer: presetListSchema },
  async ({ user }) => ({ presets: await listPresets(user) }),
);

export const POST = route(
  { summary: "Create a preset", body: presetInput, status: 201, answer: z.object({ id: z.string() }) },
  async ({ user, body }) => {
    const preset = await createPreset(user, body);
    if (body.shared) await audit(user, "preset.shared", preset.id);
    return preset;
  },
);
