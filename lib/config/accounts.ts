import { z } from "zod";
import { count } from "./numbers";

const list = z.string().transform((text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean),
);
const network = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

const schema = z.object({
  HOLDFAST_OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: "must be an address that starts with https://" })
    .optional()
    .describe("Turns on sign-on through this OpenID Connect provider."),
  HOLDFAST_OIDC_CLIENT_ID: z.string().optional().describe("The client that is registered there."),
  HOLDFAST_OIDC_CLIENT_SECRET: z.string().optional().describe("Its secret."),
  HOLDFAST_OIDC_DOMAINS: list
    .transform((domains) => domains.map((domain) => domain.toLowerCase().replace(/^@/, "")))
    .refine(
      (domains) => domains.every((domain) => /^(\*|[\w.-]+)$/.test(domain)),
      "must be domains such as example.com, separated by commas",
    )
    .optional()
    .describe("Admits only verified emails at these domains, separated by commas. `*` admits any email."),
  HOLDFAST_OIDC_TRUST_EMAILS: z
    .stringbool({ error: "must be true or false" })
    .default(false)
    .describe("For a provider that never calls an email verified: admits by its emails anyway. It links no account."),
  HOLDFAST_OIDC_GROUPS: list.optional().describe("Admits only members of these groups, separated by commas."),
  HOLDFAST_OIDC_ADMIN_GROUP: z
    .string()
    .optional()
    .describe("At each sign-on, makes its members admins, and no others."),
  HOLDFAST_OIDC_GROUPS_CLAIM: z.string().default("groups").describe("The claim that lists a person's groups."),
  HOLDFAST_OIDC_KEY_DAYS: count(1, 365)
    .default(14)
    .describe(
      "Suspends a sign-on account's API keys this long after its last sign-on. Never less than a sign-in lasts.",
    ),
  HOLDFAST_PASSWORD_SIGN_IN: z.enum(["on", "off"]).default("on").describe("Whether passwords are taken."),
  HOLDFAST_SIGN_IN_HOURS: count(1, 8760)
    .optional()
    .describe("How long a sign-in lasts. Unset, 24 with OIDC, else 720."),
  HOLDFAST_TRUSTED_PROXIES: list
    .refine(
      (entries) => entries.every((entry) => network.safeParse(entry).success),
      "must be addresses or ranges such as 127.0.0.1 or 10.0.0.0/8, separated by commas",
    )
    .optional()
    .describe("The addresses or ranges whose `X-Forwarded-For` is believed, separated by commas."),
  HOLDFAST_RETENTION_DAYS: count(1, 36_500)
    .optional()
    .describe("Deletes conversations that have been idle for this long. Unset, they are kept."),
});

export const accountSettings = schema.shape;

export function signInHours(settings: z.infer<typeof schema>): number {
  return settings.HOLDFAST_SIGN_IN_HOURS ?? (settings.HOLDFAST_OIDC_ISSUER ? 24 : 720);
}

/** Sign-on that is half set up would let in nobody, or everybody. */
export function checkAccountSettings(settings: z.infer<typeof schema>, context: z.RefinementCtx): void {
  const complain = (name: string, message: string): void => context.addIssue({ code: "custom", path: [name], message });
  if (!settings.HOLDFAST_OIDC_ISSUER) {
    if (settings.HOLDFAST_OIDC_CLIENT_ID) complain("HOLDFAST_OIDC_CLIENT_ID", "needs HOLDFAST_OIDC_ISSUER too");
    if (settings.HOLDFAST_PASSWORD_SIGN_IN === "off") {
      complain("HOLDFAST_PASSWORD_SIGN_IN", "can be off only with HOLDFAST_OIDC_ISSUER, or nobody could sign in");
    }
  } else if (!settings.HOLDFAST_OIDC_CLIENT_ID || !settings.HOLDFAST_OIDC_CLIENT_SECRET) {
    complain("HOLDFAST_OIDC_ISSUER", "needs HOLDFAST_OIDC_CLIENT_ID and HOLDFAST_OIDC_CLIENT_SECRET too");
  } else if (!settings.HOLDFAST_OIDC_DOMAINS?.length && !settings.HOLDFAST_OIDC_GROUPS?.length) {
    complain(
      "HOLDFAST_OIDC_ISSUER",
      "needs HOLDFAST_OIDC_DOMAINS or HOLDFAST_OIDC_GROUPS. To admit all who have an account there, set the first to *",
    );
  }
}
