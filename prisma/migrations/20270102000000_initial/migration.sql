-- CreateEnum
CREATE TYPE "Status" AS ENUM ('connecting', 'streaming', 'awaiting_approval', 'completed', 'incomplete', 'interrupted', 'failed_before_output', 'cancelled');

-- CreateEnum
CREATE TYPE "AttemptKind" AS ENUM ('initial', 'retry', 'continue');

-- CreateEnum
CREATE TYPE "ToolCallState" AS ENUM ('requested', 'started', 'succeeded', 'failed', 'denied', 'invalid', 'abandoned', 'unknown');

-- CreateEnum
CREATE TYPE "Approval" AS ENUM ('pending', 'granted');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT,
    "banned" BOOLEAN DEFAULT false,
    "banReason" TEXT,
    "banExpires" TIMESTAMP(3),
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "signedInAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "impersonatedBy" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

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

-- CreateTable
CREATE TABLE "Attachment" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "tokens" INTEGER NOT NULL,
    "text" TEXT,
    "data" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "userId" TEXT NOT NULL,
    "conversationId" UUID,

    CONSTRAINT "Attachment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Instructions" (
    "id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "userId" TEXT,

    CONSTRAINT "Instructions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Preset" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "prompt" TEXT NOT NULL,
    "model" TEXT,
    "tools" JSON,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "userId" TEXT NOT NULL,

    CONSTRAINT "Preset_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LabRun" (
    "id" UUID NOT NULL,
    "record" JSON NOT NULL,
    "playing" BOOLEAN NOT NULL DEFAULT true,
    "cutAsked" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LabRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Conversation" (
    "id" UUID NOT NULL,
    "userId" TEXT NOT NULL,
    "title" TEXT NOT NULL DEFAULT '',
    "titlePending" BOOLEAN NOT NULL DEFAULT false,
    "headAttemptId" UUID,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "lab" BOOLEAN NOT NULL DEFAULT false,
    "requestKey" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Conversation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Turn" (
    "id" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "followsId" UUID,
    "depth" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "schema" JSON,
    "attachments" JSON NOT NULL DEFAULT '[]',
    "presetId" UUID,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT timezone('UTC'::text, now()),

    CONSTRAINT "Turn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "id" UUID NOT NULL,
    "status" "Status" NOT NULL DEFAULT 'connecting',
    "reason" TEXT,
    "outcome" TEXT,
    "lastSeq" INTEGER NOT NULL DEFAULT 0,
    "text" TEXT NOT NULL DEFAULT '',
    "reasoning" TEXT NOT NULL DEFAULT '',
    "refusal" TEXT NOT NULL DEFAULT '',
    "structured" JSON,
    "diagnostics" JSONB NOT NULL DEFAULT '{}',
    "turnId" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" "AttemptKind" NOT NULL,
    "continuesId" UUID,
    "model" TEXT NOT NULL,
    "ownerId" UUID,
    "epoch" INTEGER NOT NULL DEFAULT 1,
    "requestKey" TEXT,
    "requestHash" TEXT,
    "providerSeq" DOUBLE PRECISION,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT timezone('UTC'::text, now()),
    "firstDeltaAt" TIMESTAMP(3),
    "lastDeltaAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "attemptId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("attemptId","seq")
);

-- CreateTable
CREATE TABLE "ToolCall" (
    "id" UUID NOT NULL,
    "attemptId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "toolId" TEXT NOT NULL,
    "arguments" TEXT NOT NULL,
    "whole" BOOLEAN NOT NULL,
    "sideEffects" BOOLEAN NOT NULL,
    "state" "ToolCallState" NOT NULL,
    "result" TEXT,
    "reused" BOOLEAN NOT NULL DEFAULT false,
    "resolved" BOOLEAN NOT NULL DEFAULT false,
    "approval" "Approval",
    "earlier" JSONB NOT NULL DEFAULT '[]',
    "heardAt" TIMESTAMP(3),
    "idempotencyKey" TEXT NOT NULL,
    "claimedKey" TEXT,
    "rerunBy" UUID,
    "round" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "textOffset" INTEGER NOT NULL,
    "providerCallId" TEXT NOT NULL,
    "providerItems" JSON,

    CONSTRAINT "ToolCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lease" (
    "processId" UUID NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Lease_pkey" PRIMARY KEY ("processId")
);

-- CreateTable
CREATE TABLE "Invoice" (
    "id" UUID NOT NULL,
    "number" SERIAL NOT NULL,
    "userId" TEXT NOT NULL,
    "conversationId" UUID NOT NULL,
    "customer" TEXT NOT NULL,
    "amount" DOUBLE PRECISION NOT NULL,
    "description" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Invoice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Share" (
    "id" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "headAttemptId" UUID NOT NULL,
    "attemptIds" UUID[],
    "sharedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Share_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AttemptRecord" (
    "id" UUID NOT NULL,
    "endedAt" TIMESTAMP(3) NOT NULL,
    "userId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "lab" BOOLEAN NOT NULL,
    "kind" "AttemptKind" NOT NULL,
    "continues" BOOLEAN NOT NULL,
    "status" "Status" NOT NULL,
    "reason" TEXT,
    "outcome" TEXT,
    "problem" TEXT,
    "httpStatus" INTEGER,
    "terminalType" TEXT,
    "responseId" TEXT,
    "lastSeq" INTEGER NOT NULL,
    "providerSeq" DOUBLE PRECISION,
    "characters" INTEGER NOT NULL,
    "firstDeltaMs" DOUBLE PRECISION,
    "silenceMs" DOUBLE PRECISION,
    "reusedCalls" INTEGER NOT NULL,
    "inputTokens" DOUBLE PRECISION NOT NULL,
    "outputTokens" DOUBLE PRECISION NOT NULL,
    "estimated" BOOLEAN NOT NULL,
    "cost" DOUBLE PRECISION,
    "pending" BOOLEAN NOT NULL,

    CONSTRAINT "AttemptRecord_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DailyFigure" (
    "day" TIMESTAMP(3) NOT NULL,
    "model" TEXT NOT NULL,
    "figure" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,

    CONSTRAINT "DailyFigure_pkey" PRIMARY KEY ("day","model","figure","value")
);

-- CreateTable
CREATE TABLE "DailyUsage" (
    "day" TIMESTAMP(3) NOT NULL,
    "userId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "inputTokens" DOUBLE PRECISION NOT NULL,
    "outputTokens" DOUBLE PRECISION NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "estimated" INTEGER NOT NULL,
    "unpriced" INTEGER NOT NULL,

    CONSTRAINT "DailyUsage_pkey" PRIMARY KEY ("userId","day","model")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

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

-- CreateIndex
CREATE INDEX "Attachment_userId_idx" ON "Attachment"("userId");

-- CreateIndex
CREATE INDEX "Attachment_conversationId_idx" ON "Attachment"("conversationId");

-- CreateIndex
CREATE INDEX "Instructions_userId_idx" ON "Instructions"("userId");

-- CreateIndex
CREATE INDEX "Preset_userId_idx" ON "Preset"("userId");

-- CreateIndex
CREATE INDEX "Conversation_userId_updatedAt_id_idx" ON "Conversation"("userId", "updatedAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Conversation_userId_requestKey_key" ON "Conversation"("userId", "requestKey");

-- CreateIndex
CREATE INDEX "Turn_conversationId_followsId_idx" ON "Turn"("conversationId", "followsId");

-- CreateIndex
CREATE INDEX "Attempt_live_by_user" ON "Attempt"("userId") WHERE ("endedAt" IS NULL);

-- CreateIndex
CREATE INDEX "Attempt_turnId_idx" ON "Attempt"("turnId");

-- CreateIndex
CREATE UNIQUE INDEX "Attempt_one_live_per_conversation" ON "Attempt"("conversationId") WHERE ("endedAt" IS NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Attempt_userId_requestKey_key" ON "Attempt"("userId", "requestKey") WHERE ("requestKey" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "ToolCall_claimedKey_key" ON "ToolCall"("claimedKey");

-- CreateIndex
CREATE INDEX "ToolCall_rerunBy_idx" ON "ToolCall"("rerunBy") WHERE ("state" = 'started');

-- CreateIndex
CREATE UNIQUE INDEX "ToolCall_attemptId_position_key" ON "ToolCall"("attemptId", "position");

-- CreateIndex
CREATE INDEX "Invoice_userId_number_idx" ON "Invoice"("userId", "number");

-- CreateIndex
CREATE INDEX "Invoice_conversationId_idx" ON "Invoice"("conversationId");

-- CreateIndex
CREATE UNIQUE INDEX "Share_conversationId_key" ON "Share"("conversationId");

-- CreateIndex
CREATE INDEX "AttemptRecord_endedAt_id_idx" ON "AttemptRecord"("endedAt", "id");

-- CreateIndex
CREATE INDEX "AttemptRecord_pending" ON "AttemptRecord"("userId") WHERE ("pending" = true);

-- CreateIndex
CREATE INDEX "AttemptRecord_lab" ON "AttemptRecord"("endedAt") WHERE ("lab" = true);

-- CreateIndex
CREATE INDEX "DailyUsage_day_idx" ON "DailyUsage"("day");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Instructions" ADD CONSTRAINT "Instructions_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Preset" ADD CONSTRAINT "Preset_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LabRun" ADD CONSTRAINT "LabRun_id_fkey" FOREIGN KEY ("id") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Conversation" ADD CONSTRAINT "Conversation_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Turn" ADD CONSTRAINT "Turn_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_turnId_fkey" FOREIGN KEY ("turnId") REFERENCES "Turn"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ToolCall" ADD CONSTRAINT "ToolCall_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invoice" ADD CONSTRAINT "Invoice_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What Prisma's schema language cannot say.

ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_ended_when_final"
  CHECK (("endedAt" IS NULL) = ("status" IN ('connecting', 'streaming', 'awaiting_approval')));

CREATE FUNCTION refuse_change_to_final_attempt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'attempt % is final', OLD."id" USING ERRCODE = 'check_violation';
END $$;

CREATE TRIGGER "Attempt_final_never_changes"
  BEFORE UPDATE OF "status", "reason", "outcome", "lastSeq", "text", "reasoning", "refusal", "endedAt" ON "Attempt"
  FOR EACH ROW WHEN (OLD."endedAt" IS NOT NULL) EXECUTE FUNCTION refuse_change_to_final_attempt();

CREATE FUNCTION delete_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Event" WHERE "attemptId" = OLD."id";
  RETURN NULL;
END $$;

CREATE TRIGGER "Attempt_takes_its_events"
  AFTER DELETE ON "Attempt" FOR EACH ROW WHEN (OLD."endedAt" IS NULL) EXECUTE FUNCTION delete_events();

-- Every event is deleted when its attempt ends, so this table is vacuumed early and without pauses.
-- Truncating it would take a lock that stalls the writer.
ALTER TABLE "Event" SET (
  autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000,
  autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false
);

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

-- Uncompressed, so that reading a slice of a file does not unpack all that comes before it.
ALTER TABLE "Attachment" ALTER COLUMN "data" SET STORAGE EXTERNAL;

-- Search needs no extension and no superuser, and keeps no copy of the text. lib/chats/search.ts uses all this.

-- The database's own locale may be C, which knows no letters outside ASCII.
DO $$
DECLARE
  wanted name[] := '{pg_c_utf8, C.utf8, C.UTF-8, en_US.utf8, en_US.UTF-8, und-x-icu, C}';
BEGIN
  EXECUTE format('CREATE COLLATION search FROM pg_catalog.%I', (
    SELECT collname FROM pg_collation
    WHERE collname = ANY (wanted) AND collencoding IN (-1, pg_char_to_encoding('UTF8'))
    ORDER BY array_position(wanted, collname) LIMIT 1
  ));
END $$;

-- Scripts in which a word can begin at any character: Thai, Lao, Burmese, Khmer, kana, Han and Hangul.
CREATE FUNCTION search_unspaced() RETURNS text IMMUTABLE PARALLEL SAFE
RETURN '\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3040-\u30FF\u3400-\u9FFF\uAC00-\uD7AF\uF900-\uFAFF\uFF66-\uFF9F\U00020000-\U0003FFFF';

-- What a text is filed under: the first three and the first six letters of each word, and each unspaced character.
-- A text that matches a query has all of the query's keys.
-- A very long text has the one key '*', which every search looks at, so that no ending waits for its index entry.
CREATE FUNCTION search_keys(content text) RETURNS text[] IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS $$
BEGIN
  IF octet_length(content) > 100000 THEN RETURN '{*}'; END IF;
  RETURN ARRAY(
    SELECT left(word[1], letters) FROM
      regexp_matches(lower(content COLLATE search), '[^\W_' || search_unspaced() || ']{3,}|[' || search_unspaced() || ']', 'g') word,
      (VALUES (3), (6)) lengths (letters)
    WHERE letters = 3 OR length(word[1]) >= letters
  );
END $$ SET search_path FROM CURRENT;

-- A regular expression that finds what was typed, literally, where a word begins in a text in lower case.
CREATE FUNCTION search_pattern(typed text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN typed COLLATE search ~ ('^[^\W_' || search_unspaced() || ']') THEN '(?:^|[\W_' || search_unspaced() || '])' ELSE '' END
  || regexp_replace(lower(typed COLLATE search), '[!-/:-@[-`{-~]', '\\\&', 'g');

-- A live attempt's text is empty and does not change, so it has no entry and its updates stay heap-only.
-- Whoever fills the pending list has to merge it, so it is kept short.
CREATE INDEX "Attempt_search" ON "Attempt" USING gin ((search_keys(text) || "userId") COLLATE "C")
  WITH (gin_pending_list_limit = 256) WHERE text <> '';
CREATE INDEX "Turn_search" ON "Turn" USING gin (search_keys(text) COLLATE "C") WITH (gin_pending_list_limit = 256);

-- Or every automatic ANALYZE would work out the keys of 30,000 rows.
ALTER INDEX "Attempt_search" ALTER COLUMN 1 SET STATISTICS 0;
ALTER INDEX "Turn_search" ALTER COLUMN 1 SET STATISTICS 0;
