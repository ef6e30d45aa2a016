ALTER TABLE "User" ADD COLUMN "refusedAt" TIMESTAMP(3),
  ADD COLUMN "formerEmails" TEXT[] DEFAULT ARRAY[]::TEXT[],
  ADD COLUMN "invitedBy" TEXT,
  ADD COLUMN "notice" TEXT;

CREATE TABLE "LocalGroup" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "userIds" TEXT[],

    CONSTRAINT "LocalGroup_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "LocalGroup_name_key" ON "LocalGroup"("name");

CREATE TABLE "Budget" (
    "id" UUID NOT NULL,
    "userId" TEXT,
    "group" TEXT,
    "per" TEXT NOT NULL,
    "measure" TEXT NOT NULL,
    "limit" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Budget_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "Budget_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "Budget_userId_idx" ON "Budget"("userId");

-- A person's groups: those that the identity provider gave, and the local ones.
CREATE FUNCTION groups_of(person text) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY(
    SELECT unnest(groups) FROM "User" WHERE id = person
    UNION
    SELECT name FROM "LocalGroup" WHERE person = ANY ("userIds")
    ORDER BY 1
  );
END $$;

CREATE OR REPLACE FUNCTION denied_to(person text) RETURNS text[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY(
    SELECT r.resource FROM "AccessRule" r JOIN "User" u ON u.id = person
    WHERE (u.role = 'admin' OR u.id = ANY (r."userIds") OR (SELECT groups_of(person)) && r.groups) IS NOT TRUE
    UNION ALL
    SELECT 'everything' FROM "User" WHERE id = person AND banned
  );
END $$;
