import type { Audience, Health, Resource } from "@/lib/auth/schemas";
import type { User } from "@/lib/auth/session";
import { config } from "@/lib/config";
import { db } from "@/lib/db/client";
import { listModels } from "@/lib/models/list";
import { notFound } from "@/lib/protocol/error";
import { audit } from "@/lib/team/audit";
import { groupsWithMembers, idsOf } from "@/lib/team/groups";
import { toolServers } from "@/lib/tools/registry";

type Offer = [resource: string, health: Health | null];

/** All that a rule can name, and how it is doing. No tokens are spent on this. */
async function offers(): Promise<Map<string, Health | null>> {
  const [{ models, unavailable }, ...servers] = await Promise.all([
    listModels(),
    ...toolServers().map(async (server): Promise<Offer> => {
      const tools = await server.tools();
      const message = tools ? `Connected. Tools on offer: ${tools.length}.` : "It cannot be reached. The log says why.";
      return [`tools:${server.id}`, { ok: tools !== null, message }];
    }),
  ]);
  const providers = config().providers.map(({ id, models: named }): Offer => {
    const failure = unavailable.find(({ provider }) => provider === id)?.message;
    // A provider whose models are named in the settings is never asked for its list.
    return [`provider:${id}`, named?.length ? null : { ok: !failure, message: failure ?? "It lists its models." }];
  });
  return new Map([...providers, ...models.map(({ id }): Offer => [`model:${id}`, null]), ...servers]);
}

/** A rule stays listed while what it names is unavailable, so that it can still be lifted. */
export async function listResources(): Promise<Resource[]> {
  const [offered, rules, peopled] = await Promise.all([offers(), db().accessRule.findMany(), groupsWithMembers()]);
  const people = await db().user.findMany({ select: { id: true, email: true } });
  const emails = new Map(people.map(({ id, email }) => [id, email]));
  const audiences = new Map(
    rules.map(({ resource, userIds, groups }) => [
      resource,
      { emails: userIds.flatMap((id) => emails.get(id) ?? []).sort(), groups },
    ]),
  );
  return [...new Set([...offered.keys(), ...audiences.keys()])].map((resource) => ({
    resource,
    health: offered.get(resource) ?? null,
    only: audiences.get(resource) ?? null,
    emptyGroups: audiences.get(resource)?.groups.filter((group) => !peopled.has(group)) ?? [],
  }));
}

export async function setAudience(
  admin: User,
  resource: string,
  only: Audience,
): Promise<Pick<Resource, "emptyGroups">> {
  // A rule on a misspelt name would look like a restriction, and be none.
  if (!(await listResources()).some((known) => known.resource === resource)) {
    throw notFound("provider, model or tool server");
  }
  if (only) {
    const rule = { resource, userIds: await idsOf(only.emails), groups: only.groups };
    await db().accessRule.upsert({ where: { resource }, create: rule, update: rule });
  } else await db().accessRule.deleteMany({ where: { resource } });
  const named = only ? ["admins", ...only.groups.map((group) => `group ${group}`), ...only.emails] : ["everybody"];
  await audit(admin, "access.changed", resource, named.join(", "));
  const peopled = await groupsWithMembers();
  return { emptyGroups: only?.groups.filter((group) => !peopled.has(group)) ?? [] };
}
