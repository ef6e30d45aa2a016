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
CREATE INDEX "AttemptRecord_endedAt_id_idx" ON "AttemptRecord"("endedAt", "id");

-- CreateIndex
CREATE INDEX "AttemptRecord_pending" ON "AttemptRecord"("userId") WHERE ("pending" = true);

-- CreateIndex
CREATE INDEX "AttemptRecord_lab" ON "AttemptRecord"("endedAt") WHERE ("lab" = true);

-- CreateIndex
CREATE INDEX "DailyUsage_day_idx" ON "DailyUsage"("day");
