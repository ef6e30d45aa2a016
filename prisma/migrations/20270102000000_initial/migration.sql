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
CREATE TABLE "Conversation" (
    "id" UUID NOT NULL,
    "userId" TEXT NOT NULL,
    "title" TEXT NOT NULL DEFAULT '',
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

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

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
