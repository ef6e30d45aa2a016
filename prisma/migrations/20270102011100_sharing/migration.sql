-- AlterTable
ALTER TABLE "Conversation" ADD COLUMN "titlePending" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "Share" (
    "id" UUID NOT NULL,
    "conversationId" UUID NOT NULL,
    "headAttemptId" UUID NOT NULL,
    "attemptIds" UUID[],
    "sharedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Share_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Share_conversationId_key" ON "Share"("conversationId");

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
