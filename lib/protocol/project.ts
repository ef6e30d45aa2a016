import { z } from "zod";

export const projectName = z.string().trim().min(1, "A project needs a name.").max(80);

export const projectInput = z.strictObject({
  name: projectName,
  presetId: z.guid().nullable().default(null).describe("The preset that the chat picks for a new conversation in it."),
});

export const projectSchema = projectInput.extend({ id: z.string() });

export const projectListSchema = z.object({ projects: z.array(projectSchema) });

export type ProjectInput = z.infer<typeof projectInput>;
export type Project = z.infer<typeof projectSchema>;
export type ProjectList = z.infer<typeof projectListSchema>;
