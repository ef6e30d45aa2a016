import { z } from "zod";

export const roleSchema = z.enum(["user", "admin"]);
export const emailSchema = z
  .string()
  .max(254)
  .trim()
  .toLowerCase()
  .pipe(z.email({ error: ({ input }) => `“${input}” is not an email address.` }));
export const nameSchema = z.string().trim().min(1, "Give a name.").max(100);
export const passwordSchema = z.string().min(8, "A password needs at least 8 characters.").max(128);
export const personIdSchema = z.strictObject({ userId: z.string().max(100) });

const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  start: z.string().describe("The key's first characters."),
  expiresAt: z.string(),
  lastUsedAt: z.string().nullable().describe("To the hour."),
});

const suspensionSchema = z.object({
  at: z.string().describe("When all the keys stop working, or did, for want of a sign-on."),
  renewUrl: z.string().describe("Where their owner signs on, in a browser, to put that off."),
});

export const apiKeysSchema = z.object({
  keys: z.array(apiKeySchema),
  suspension: suspensionSchema.nullable().describe("Null for an account that does not use sign-on."),
});

export const accountSchema = z.object({
  name: z.string(),
  email: z.string(),
  role: roleSchema,
  recover: z.boolean().describe("Whether the chat asks for your answers to be recovered."),
  hasPassword: z.boolean().describe("False for those who sign in only through the identity provider."),
});

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: z.string(),
  expiresAt: z.string(),
  invitedBy: z.string(),
});

const personSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: roleSchema,
  disabled: z.boolean(),
  groups: z.array(z.string()),
  invitedBy: z.string().nullable(),
  signedInAt: z.string().nullable(),
});

export const peopleSchema = z.object({
  people: z.array(personSchema),
  total: z.int().describe("All who match, on every page."),
  nextCursor: z.string().nullable(),
});

const auditEntrySchema = z.object({
  id: z.int(),
  at: z.string(),
  actor: z.string(),
  action: z.string(),
  target: z.string(),
  detail: z.string(),
});

export const auditPageSchema = z.object({ entries: z.array(auditEntrySchema), nextCursor: z.string().nullable() });

export const groupName = z.string().trim().min(1, "Give the group a name.").max(200);

export const groupsSchema = z.object({
  groups: z.array(
    z.object({
      name: z.string(),
      id: z.string().nullable().describe("Null for one that only the identity provider has."),
      emails: z.array(z.string()).describe("Those who were added here."),
      fromProvider: z.array(z.string()).describe("Those whom the identity provider named at their last sign-on."),
    }),
  ),
});

export const audienceSchema = z
  .strictObject({
    emails: z.array(emailSchema).max(5000).default([]),
    groups: z.array(groupName).max(100).default([]),
  })
  .nullable()
  .describe("Who may use it besides the admins. Null is everybody.");

export const findingSchema = z.object({ ok: z.boolean(), message: z.string() });

const resourceSchema = z.object({
  resource: z.string().describe("provider:<id>, model:<id> or tools:<id>."),
  health: findingSchema.nullable().describe("Null for a model, and for a provider that has not been asked."),
  only: audienceSchema,
  emptyGroups: z.array(z.string()).describe("The groups that it names and nobody is in."),
});

export const resourcesSchema = z.object({ resources: z.array(resourceSchema) });

export type Role = z.infer<typeof roleSchema>;
export type ApiKey = z.infer<typeof apiKeySchema>;
export type ApiKeyList = z.infer<typeof apiKeysSchema>;
export type Suspension = z.infer<typeof suspensionSchema>;
export type Account = z.infer<typeof accountSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type Person = z.infer<typeof personSchema>;
export type People = z.infer<typeof peopleSchema>;
export type AuditEntry = z.infer<typeof auditEntrySchema>;
export type AuditPage = z.infer<typeof auditPageSchema>;
export type Audience = z.infer<typeof audienceSchema>;
export type Group = z.infer<typeof groupsSchema>["groups"][number];
export type Health = z.infer<typeof findingSchema>;
export type Resource = z.infer<typeof resourceSchema>;
