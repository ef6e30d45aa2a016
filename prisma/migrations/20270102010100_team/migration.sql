-- AlterTable
ALTER TABLE "User" ADD COLUMN     "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "signedInAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" UUID NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "start" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PasswordTries" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "resetsAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PasswordTries_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "AccessRule" (
    "resource" TEXT NOT NULL,
    "userIds" TEXT[],
    "groups" TEXT[],

    CONSTRAINT "AccessRule_pkey" PRIMARY KEY ("resource")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL DEFAULT '',
    "detail" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_userId_idx" ON "ApiKey"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_email_key" ON "Invitation"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE INDEX "PasswordTries_resetsAt_idx" ON "PasswordTries"("resetsAt");

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Two admins who demote each other at once would both pass a check made in the application.
CREATE FUNCTION keep_last_admin() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('last admin'));
  IF NOT EXISTS (SELECT FROM "User" WHERE role = 'admin' AND banned IS NOT TRUE) THEN
    RAISE EXCEPTION 'the last admin must stay' USING ERRCODE = 'HF001';
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER keep_last_admin AFTER UPDATE OF role, banned OR DELETE ON "User"
  FOR EACH ROW WHEN (OLD.role = 'admin' AND OLD.banned IS NOT TRUE) EXECUTE FUNCTION keep_last_admin();

-- The resources that a person may not use. Queries that are made anyway select this, so it costs no round trip.
CREATE FUNCTION denied_to(person text) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY(
    SELECT r.resource FROM "AccessRule" r JOIN "User" u ON u.id = person
    WHERE (u.role = 'admin' OR u.id = ANY (r."userIds") OR u.groups && r.groups) IS NOT TRUE
    UNION ALL
    SELECT 'everything' FROM "User" WHERE id = person AND banned
  );
END $$;
