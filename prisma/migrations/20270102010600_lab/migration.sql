-- CreateTable
CREATE TABLE "LabRun" (
    "id" UUID NOT NULL,
    "record" JSON NOT NULL,
    "playing" BOOLEAN NOT NULL DEFAULT true,
    "cutAsked" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LabRun_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "LabRun" ADD CONSTRAINT "LabRun_id_fkey" FOREIGN KEY ("id") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
