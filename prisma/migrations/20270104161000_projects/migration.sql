CREATE TABLE "Project" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "presetId" UUID,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "Project_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Project_presetId_fkey" FOREIGN KEY ("presetId") REFERENCES "Preset"("id") ON DELETE SET NULL ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "Project_userId_name_key" ON "Project"("userId", "name");

ALTER TABLE "Conversation" ADD COLUMN "projectId" UUID,
  ADD CONSTRAINT "Conversation_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id")
    ON DELETE SET NULL ON UPDATE CASCADE;
CREATE INDEX "Conversation_projectId_idx" ON "Conversation"("projectId") WHERE ("projectId" IS NOT NULL);

CREATE FUNCTION project_activity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Activity" ("userId", type) VALUES (coalesce(NEW."userId", OLD."userId"), 'projects.changed');
  RETURN NULL;
END $$;

CREATE TRIGGER activity AFTER INSERT OR UPDATE OR DELETE ON "Project" FOR EACH ROW EXECUTE FUNCTION project_activity();
