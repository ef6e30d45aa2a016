ALTER TABLE "User" ADD COLUMN "recover" BOOLEAN NOT NULL DEFAULT true;

ALTER TABLE "Attempt"
  ADD COLUMN "recover" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "automatic" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "recovery" JSON,
  ADD COLUMN "recoverAt" TIMESTAMP(3);
CREATE INDEX "Attempt_recoverAt_idx" ON "Attempt"("recoverAt") WHERE ("recoverAt" IS NOT NULL);

ALTER TABLE "AttemptRecord" ADD COLUMN "automatic" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "turn" TEXT;

-- The upgrade makes nothing unread.
ALTER TABLE "Conversation" ADD COLUMN "readAttemptId" UUID;
UPDATE "Conversation" SET "readAttemptId" = "headAttemptId";

CREATE TYPE "QueueState" AS ENUM ('waiting', 'held', 'withdrawn');

CREATE TABLE "QueuedMessage" (
    "id" UUID NOT NULL,
    "position" SERIAL NOT NULL,
    "conversationId" UUID NOT NULL,
    "userId" TEXT NOT NULL,
    "followsId" UUID NOT NULL,
    "state" "QueueState" NOT NULL DEFAULT 'waiting',
    "held" JSON,
    "text" TEXT NOT NULL,
    "schema" JSON,
    "attachments" JSON NOT NULL,
    "presetId" UUID,
    "model" TEXT NOT NULL,
    "recover" BOOLEAN NOT NULL,
    "requestKey" TEXT,
    "requestHash" TEXT,

    CONSTRAINT "QueuedMessage_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "QueuedMessage_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id")
      ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "QueuedMessage_userId_requestKey_key" ON "QueuedMessage"("userId", "requestKey");
CREATE INDEX "QueuedMessage_conversationId_idx" ON "QueuedMessage"("conversationId");
CREATE INDEX "QueuedMessage_waiting" ON "QueuedMessage"("followsId") WHERE ("state" = 'waiting');

CREATE TABLE "Activity" (
    "xid" BIGINT NOT NULL DEFAULT ((pg_current_xact_id())::text)::bigint,
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "userId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "conversationId" UUID,
    "attemptId" UUID,
    "status" "Status",

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("xid", "id")
);

-- Triggers write the activity, so that it commits with the change and no code path can forget it.

-- A feature's own conversations have none.
CREATE FUNCTION note_activity(c "Conversation", type text, attempt uuid, status "Status") RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF c.origin IN ('chat', 'import') THEN
    INSERT INTO "Activity" ("userId", type, "conversationId", "attemptId", status)
    VALUES (c."userId", type, c.id, attempt, status);
  END IF;
END $$;

CREATE FUNCTION conversation_activity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN PERFORM note_activity(OLD, 'conversation.deleted', NULL, NULL);
  ELSE PERFORM note_activity(NEW, 'conversation.changed', NULL, NULL);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER activity AFTER INSERT OR UPDATE OR DELETE ON "Conversation"
  FOR EACH ROW EXECUTE FUNCTION conversation_activity();

CREATE FUNCTION attempt_activity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM note_activity(c, 'attempt.changed', NEW.id, NEW.status) FROM "Conversation" c WHERE c.id = NEW."conversationId";
  RETURN NULL;
END $$ SET enable_seqscan = off;

-- An attempt's owner changes when it waits for approval, goes on, or ends. A delta's commit touches neither column.
CREATE TRIGGER activity AFTER INSERT OR UPDATE OF "ownerId", "recovery" ON "Attempt"
  FOR EACH ROW WHEN (NOT NEW.imported) EXECUTE FUNCTION attempt_activity();

-- A live attempt's own stream tells of its calls.
CREATE FUNCTION late_result_activity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM note_activity(c, 'attempt.changed', a.id, a.status)
  FROM "Attempt" a JOIN "Conversation" c ON c.id = a."conversationId"
  WHERE a.id = NEW."attemptId" AND a."endedAt" IS NOT NULL;
  RETURN NULL;
END $$ SET enable_seqscan = off;

CREATE TRIGGER activity AFTER UPDATE OF "state" ON "ToolCall" FOR EACH ROW EXECUTE FUNCTION late_result_activity();

CREATE FUNCTION queue_activity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM note_activity(c, 'conversation.changed', NULL, NULL) FROM "Conversation" c WHERE c.id = NEW."conversationId";
  RETURN NULL;
END $$ SET enable_seqscan = off;

CREATE TRIGGER activity AFTER INSERT OR UPDATE OF "state" ON "QueuedMessage"
  FOR EACH ROW EXECUTE FUNCTION queue_activity();

-- This one is sent to nobody. It has the person's open streams checked. The argument is the column that names them.
CREATE FUNCTION access_activity() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "Activity" ("userId", type) VALUES (to_jsonb(OLD) ->> TG_ARGV[0], 'access');
  RETURN NULL;
END $$;

CREATE TRIGGER activity AFTER DELETE ON "Session" FOR EACH ROW EXECUTE FUNCTION access_activity('userId');
CREATE TRIGGER activity AFTER DELETE ON "ApiKey" FOR EACH ROW EXECUTE FUNCTION access_activity('userId');
CREATE TRIGGER activity AFTER UPDATE OF "banned" ON "User" FOR EACH ROW EXECUTE FUNCTION access_activity('id');
