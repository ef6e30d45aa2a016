-- The keys' clock starts now, so that the upgrade itself suspends none.
ALTER TABLE "User" ADD COLUMN "signedOnAt" TIMESTAMP(3);
UPDATE "User" SET "signedOnAt" = timezone('UTC', now())
WHERE id IN (SELECT "userId" FROM "Account" WHERE "providerId" = 'oidc');

-- Only the audit list knows who made an open invitation. One that no present admin made is revoked.
ALTER TABLE "Invitation" ADD COLUMN "invitedById" TEXT;
UPDATE "Invitation" i SET "invitedById" = u.id
FROM (
  SELECT DISTINCT ON (target) target, actor, at FROM "AuditEntry"
  WHERE action = 'invitation.created' ORDER BY target, id DESC
) made JOIN "User" u ON u.email = made.actor AND u."createdAt" <= made.at
WHERE made.target = i.email AND u.role = 'admin' AND u.banned IS NOT TRUE;
DELETE FROM "Invitation" WHERE "invitedById" IS NULL;
ALTER TABLE "Invitation" ALTER COLUMN "invitedById" SET NOT NULL,
  ADD CONSTRAINT "Invitation_invitedById_fkey" FOREIGN KEY ("invitedById") REFERENCES "User"("id")
    ON DELETE CASCADE ON UPDATE CASCADE;

-- A trigger, because the admin pages and the identity provider's admin group both take the role away.
-- Deleted and not hidden, so that enabling an account again does not revive the links that an intruder made with it.
CREATE FUNCTION revoke_invitations() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Invitation" WHERE "invitedById" = NEW.id;
  RETURN NULL;
END $$;

CREATE TRIGGER revoke_invitations AFTER UPDATE OF role, banned ON "User"
  FOR EACH ROW WHEN (NEW.role IS DISTINCT FROM 'admin' OR NEW.banned) EXECUTE FUNCTION revoke_invitations();

-- Existing links keep what they show today.
ALTER TABLE "Share" ADD COLUMN "title" TEXT, ADD COLUMN "sharedBy" TEXT, ADD COLUMN "toolCalls" JSON;
UPDATE "Share" s SET title = c.title, "sharedBy" = u.name, "toolCalls" = (
  SELECT coalesce(json_object_agg(t.id, json_build_object(
    'state', CASE t.state WHEN 'started' THEN 'unknown' ELSE t.state END,
    'result', t.result, 'resolved', t.resolved, 'noEffect', t."noEffect", 'reruns', t.reruns,
    'heard', t."heardAt" IS NOT NULL
  )), '{}')
  FROM "ToolCall" t WHERE t."attemptId" = ANY (s."attemptIds")
)
FROM "Conversation" c JOIN "User" u ON u.id = c."userId" WHERE c.id = s."conversationId";
ALTER TABLE "Share" ALTER COLUMN "title" SET NOT NULL, ALTER COLUMN "sharedBy" SET NOT NULL,
  ALTER COLUMN "toolCalls" SET NOT NULL;
